//! Looks for a reason why there is no tour, without a search.
//!
//! Each function returns its reason in words that a person can check, or `None` if it finds none.

use itertools::Itertools;
use petgraph::algo::articulation_points::articulation_points;

use super::check::move_test;
use super::graph::TourGraph;
use super::options::TourOptions;
use crate::board::{Board, Square, square_list};

/// The tests of cut squares may visit this many squares in all.
const CUT_TEST_EFFORT: usize = 10_000_000;

/// The reasons that need no graph, and so can be tried on a board of any size.
pub(super) fn by_shape(board: &Board, options: &TourOptions) -> Option<String> {
    if board.square_count() == 0 {
        return Some("the board has no squares".into());
    }
    if let Some(square) = options.fixed_steps(board).map(|(square, _)| square).duplicates().next() {
        return Some(format!("it would have to visit {square} twice"));
    }
    if options.closed
        && let (Some(from), Some(to)) = (options.from, options.to)
        && !move_test(board, options.movement)(from, to)
    {
        return Some(format!("{to} is not one move from {from}"));
    }
    by_colors(board, options).or_else(|| by_theorems(board, options))
}

/// If every move changes colour, a tour alternates between dark and light squares. That limits
/// their numbers, and fixes the colour of each step.
fn by_colors(board: &Board, options: &TourOptions) -> Option<String> {
    if !options.movement.changes_color(board) {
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

/// The reasons that need the graph: it is not connected, it has too many dead ends, or it has a cut
/// square that a tour would have to pass twice.
pub(super) fn by_graph(
    TourGraph { moves: graph, squares, .. }: &TourGraph,
    options: &TourOptions,
) -> Option<String> {
    let given = options.from.into_iter().chain(options.to).collect_vec();
    let square = |node: usize| squares[node];
    if let [first, second, ..] = &graph.components()[..] {
        return Some(format!(
            "the {} cannot get from {} to {} at all",
            options.movement,
            square(first[0]),
            square(second[0])
        ));
    }
    let dead_ends =
        (0..graph.len()).filter(|&node| graph.degree(node) == 1).map(square).collect_vec();
    let ends = dead_ends.iter().chain(&given).unique().count();
    let listed = square_list(dead_ends.iter().copied());
    if options.closed && !dead_ends.is_empty() {
        return Some(format!(
            "a closed tour must enter and leave every square, but there are dead ends with one \
             move only: {listed}"
        ));
    }
    if !options.closed && ends > 2 {
        let start = match given.iter().filter(|end| !dead_ends.contains(end)).collect_vec()[..] {
            [] => String::new(),
            [end] => format!(", one of them {end}"),
            [from, to, ..] => format!(", {from} and {to}"),
        };
        return Some(format!(
            "a tour has two ends{start}, but each of these dead ends, with one move only, would \
             have to be one: {listed}"
        ));
    }
    let cuts = articulation_points(&graph.to_petgraph())
        .into_iter()
        .map(petgraph::graph::NodeIndex::index)
        .sorted_unstable()
        .collect_vec();
    if let Some(&cut) = cuts.iter().find(|&&cut| options.closed || given.contains(&square(cut))) {
        return Some(format!(
            "{} is a cut square: the board falls apart without it, so this tour would have to \
             visit it twice",
            square(cut)
        ));
    }
    // Each test searches the whole graph, so a board with very many cut squares is left to the
    // search.
    let candidates =
        cuts.into_iter().filter(|&cut| graph.degree(cut) > 2).take(CUT_TEST_EFFORT / graph.len());
    let cut = candidates.into_iter().find(|&cut| graph.parts_without(&[cut]) > 2)?;
    Some(format!(
        "{} is a cut square: without it the board falls into {} parts, and a tour that visits it \
         once can join only two",
        square(cut),
        graph.parts_without(&[cut])
    ))
}
