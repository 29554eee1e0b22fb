//! Reasons why there is no tour that need no search.

use itertools::Itertools;
use petgraph::algo::articulation_points::articulation_points;

use super::TourOptions;
use crate::board::{Adjacency, Board, Square, square_list};
use crate::error::Error;

/// The reasons that need no graph, and so hold at any size. Also checks the first square.
pub(super) fn by_shape(board: &Board, options: &TourOptions) -> Result<Option<String>, Error> {
    options.from.map(|from| board.require(from)).transpose()?;
    let dark = board.squares().filter(|square| square.is_dark()).count();
    let light = board.square_count() - dark;
    let counts = format!(
        "every move changes colour, and the board has {dark} dark and {light} light squares"
    );
    let short = board.files().min(board.ranks());
    let long = board.files().max(board.ranks());
    let is_inner =
        |from: &Square| (2..=3).contains(if board.files() == 4 { &from.file } else { &from.rank });
    Ok(Some(match options.from {
        _ if board.square_count() == 0 => "the board has no squares".into(),
        _ if options.closed && dark != light => {
            format!("{counts}; a closed tour needs as many of each")
        }
        _ if dark.abs_diff(light) > 1 => {
            format!("{counts}; a tour needs them to differ by one at most")
        }
        Some(from) if dark != light && from.is_dark() != (dark > light) => {
            format!("{counts}; a tour must start on the commoner colour, and {from} is not")
        }
        _ if !board.is_rectangle() => return Ok(None),
        _ if options.closed && (matches!(short, 1 | 2 | 4) || (short == 3 && long <= 8)) => {
            format!(
                "by Schwenk's theorem a {short}x{long} board has no closed tour: none has a \
                 shorter side of 1, 2 or 4, and nor do 3x4, 3x6 and 3x8"
            )
        }
        _ if short <= 2 && long > 1 => {
            format!("on a board {short} wide the knight cannot reach every square")
        }
        Some(from)
            if (board.files() == 4 || board.ranks() == 4)
                && (short, long) != (4, 4)
                && is_inner(&from) =>
        {
            format!(
                "on a board 4 wide the two outer lines hold half the squares and have no move \
                 between them, so a tour that alternates colours must start and end on them; \
                 {from} is on an inner line"
            )
        }
        _ => return Ok(None),
    }))
}

pub(super) fn by_graph(
    graph: &Adjacency,
    squares: &[Square],
    options: &TourOptions,
) -> Option<String> {
    let square = |node: usize| squares[node];
    if let [first, second, ..] = &graph.components()[..] {
        return Some(format!(
            "the knight cannot get from {} to {} at all",
            square(first[0]),
            square(second[0])
        ));
    }
    let dead_ends =
        (0..graph.len()).filter(|&node| graph.degree(node) == 1).map(square).collect_vec();
    let ends = dead_ends.iter().chain(&options.from).unique().count();
    let listed = square_list(dead_ends.iter().copied());
    if options.closed && !dead_ends.is_empty() {
        return Some(format!(
            "a closed tour must enter and leave every square, but there are dead ends with one \
             move only: {listed}"
        ));
    }
    if !options.closed && ends > 2 {
        let start = options
            .from
            .filter(|from| !dead_ends.contains(from))
            .map(|from| format!(", one of them {from}"))
            .unwrap_or_default();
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
    if let Some(&cut) =
        cuts.iter().find(|&&cut| options.closed || options.from == Some(square(cut)))
    {
        return Some(format!(
            "{} is a cut square: the board falls apart without it, so this tour would have to \
             visit it twice",
            square(cut)
        ));
    }
    // Each test searches the whole graph, so a board with very many cut squares is left to the
    // search.
    let candidates =
        cuts.into_iter().filter(|&cut| graph.degree(cut) > 2).take(10_000_000 / graph.len());
    let cut = candidates.into_iter().find(|&cut| graph.parts_without(&[cut]) > 2)?;
    Some(format!(
        "{} is a cut square: without it the board falls into {} parts, and a tour that visits it \
         once can join only two",
        square(cut),
        graph.parts_without(&[cut])
    ))
}
