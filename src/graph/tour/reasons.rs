//! Looks for a reason why there is no tour, without a search.
//!
//! Each function returns its reason in words that a person can check, or `None` if it finds none.

use itertools::Itertools;
use petgraph::algo::articulation_points::articulation_points;

use super::graph::TourGraph;
use super::options::TourOptions;
use crate::board::{Board, Square, Terms, square_list};

/// The tests of cut squares may visit this many squares in all.
const CUT_TEST_EFFORT: usize = 10_000_000;

/// The reasons that need no graph, and so can be tried on a board of any size.
pub(super) fn by_shape(board: &Board, options: &TourOptions) -> Option<String> {
    if board.square_count() == 0 {
        return Some("the board has no squares".into());
    }
    if let Some(square) = options.fixed_steps(board).map(|(square, _)| square).duplicates().next() {
        return Some(format!("it would have to visit {} twice", board.written(square)));
    }
    if options.closed
        && let (Some(from), Some(to)) = (options.from, options.to)
        && !board.move_test(options.movement)(from, to)
    {
        return Some(format!("{} is not one move from {}", board.written(to), board.written(from)));
    }
    by_colors(board, options).or_else(|| by_theorems(board, options))
}

/// If every move changes colour, a tour alternates between dark and light squares. That limits
/// their numbers, and fixes the colour of each step.
fn by_colors(board: &Board, options: &TourOptions) -> Option<String> {
    if !board.changes_color(options.movement) {
        return None;
    }
    let dark = board.squares().filter(|square| square.is_dark()).count();
    let light = board.square_count() - dark;
    let is_rare = |square: Square| dark != light && square.is_dark() != (dark > light);
    let misplaced = options
        .clues
        .iter()
        .find(|&&(square, step)| dark != light && is_rare(square) != step.is_multiple_of(2));
    let consequence = if options.closed && dark != light {
        "a closed tour needs as many of each".into()
    } else if dark.abs_diff(light) > 1 {
        "a tour needs them to differ by one at most".into()
    } else if let Some(from) = options.from
        && is_rare(from)
    {
        format!("a tour must start on the commoner colour, and {from} is not")
    } else if let Some(to) = options.to
        && is_rare(to)
    {
        format!("a tour must end on the commoner colour, and {to} is not")
    } else if let (Some(from), Some(to)) = (options.from, options.to)
        && dark == light
        && from.is_dark() == to.is_dark()
    {
        format!(
            "a tour must end on the other colour than it starts on, and {from} and {to} are alike"
        )
    } else {
        let (square, step) = misplaced?;
        format!("just the odd steps are on the commoner colour, so {square} cannot be step {step}")
    };
    Some(format!(
        "every move changes colour, and the board has {dark} dark and {light} light squares; \
         {consequence}"
    ))
}

/// What is known about the knight on a rectangle.
fn by_theorems(board: &Board, options: &TourOptions) -> Option<String> {
    let short = board.files().min(board.ranks());
    let long = board.files().max(board.ranks());
    let is_inner =
        |end: &Square| (2..=3).contains(if board.files() == 4 { &end.file } else { &end.rank });
    if !options.is_classical(board) {
        return None;
    }
    if options.closed && (matches!(short, 1 | 2 | 4) || (short == 3 && long <= 8)) {
        return Some(format!(
            "by Schwenk's theorem a {short}x{long} board has no closed tour: none has a \
             shorter side of 1, 2 or 4, and nor do 3x4, 3x6 and 3x8"
        ));
    }
    if short <= 2 && long > 1 {
        return Some(format!("on a board {short} wide the knight cannot reach every square"));
    }
    let is_four_wide = (short == 4) != (long == 4);
    let end =
        options.from.into_iter().chain(options.to).find(|end| is_four_wide && is_inner(end))?;
    Some(format!(
        "on a board 4 wide the two outer lines hold half the squares and have no move \
         between them, so a tour that alternates colours must start and end on them; \
         {end} is on an inner line"
    ))
}

/// The reasons that need the graph: it is not connected, it has too many dead ends, it has a cut
/// square that a tour would have to pass twice, or its two sides differ too much in size.
pub(super) fn by_graph(board: &Board, graph: &TourGraph, options: &TourOptions) -> Option<String> {
    if let [first, second, ..] = &graph.moves.components()[..] {
        let [from, to] = [first[0], second[0]].map(|node| board.written(graph.squares[node]));
        return Some(format!("the {} cannot get from {from} to {to} at all", options.movement));
    }
    by_dead_ends(board, graph, options)
        .or_else(|| by_cut_squares(board, graph, options))
        .or_else(|| by_sides(board, graph, options))
}

fn by_dead_ends(board: &Board, graph: &TourGraph, options: &TourOptions) -> Option<String> {
    let given = options.from.into_iter().chain(options.to).collect_vec();
    let dead_ends = graph.moves.nodes().filter(|&node| graph.moves.degree(node) == 1);
    let dead_ends = dead_ends.map(|node| graph.squares[node]).collect_vec();
    let ends = dead_ends.iter().chain(&given).unique().count();
    let listed = square_list(dead_ends.iter().map(|&square| board.written(square)));
    if options.closed && !dead_ends.is_empty() {
        return Some(format!(
            "a closed tour must enter and leave every {}, but there are dead ends with one move \
             only: {listed}",
            board.terms().square
        ));
    }
    if options.closed || ends <= 2 {
        return None;
    }
    let other_ends = given.iter().filter(|end| !dead_ends.contains(end));
    let start = match &other_ends.map(|&end| board.written(end)).collect_vec()[..] {
        [] => String::new(),
        [end] => format!(", one of them {end}"),
        [from, to, ..] => format!(", {from} and {to}"),
    };
    Some(format!(
        "a tour has only two ends{start}, but it would have to end at each of these dead ends: \
         {listed}"
    ))
}

fn by_cut_squares(board: &Board, graph: &TourGraph, options: &TourOptions) -> Option<String> {
    let TourGraph { moves, squares, .. } = graph;
    let Terms { board: whole, square: place, .. } = board.terms();
    let cuts = articulation_points(&moves.to_petgraph())
        .into_iter()
        .map(petgraph::graph::NodeIndex::index)
        .sorted_unstable()
        .collect_vec();
    let is_end = |cut: usize| [options.from, options.to].contains(&Some(squares[cut]));
    if let Some(&cut) = cuts.iter().find(|&&cut| options.closed || is_end(cut)) {
        return Some(format!(
            "{} is a cut {place}: the {whole} falls apart without it, so this tour would have to \
             visit it twice",
            board.written(squares[cut])
        ));
    }
    // Each test searches the whole graph, so a board with very many cut squares is left to the
    // search.
    let candidates =
        cuts.into_iter().filter(|&cut| moves.degree(cut) > 2).take(CUT_TEST_EFFORT / moves.len());
    let cut = candidates.into_iter().find(|&cut| moves.parts_without(&[cut]) > 2)?;
    Some(format!(
        "{} is a cut {place}: without it the {whole} falls into {} parts, and a tour that visits \
         it once can join only two",
        board.written(squares[cut]),
        moves.parts_without(&[cut])
    ))
}

/// Like [`by_colors`], for a bipartite graph whose sides are not the colours of a chessboard.
fn by_sides(board: &Board, graph: &TourGraph, options: &TourOptions) -> Option<String> {
    let [one, other] =
        [1, -1].map(|sign| graph.moves.nodes().filter(|&node| graph.sign(node) == sign).count());
    let (most_difference, demand) = if options.closed {
        (0, "a closed tour needs as many on each")
    } else {
        (1, "a tour needs them to differ by one at most")
    };
    (graph.len() > 1 && one.abs_diff(other) > most_difference).then(|| {
        format!(
            "every move goes from one side of the graph to the other, and the sides have {} and \
             {}; {demand}",
            one.min(other),
            board.terms().count(one.max(other))
        )
    })
}
