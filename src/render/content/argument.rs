//! An argument of `explain` as the subject of a picture: what to annotate, and what to say about
//! the annotations. A *zone* is a group of pieces that can change places only with one another,
//! together with the squares that they can reach.

use itertools::Itertools;

use super::node_pair::NodePair;
use crate::board::Square;
use crate::number::{counted, float, whole};
use crate::palette::Rgb;
use crate::puzzle::Color;
use crate::render::options::View;
use crate::search::{Argument, Explanation, Zone};

/// A graph with more edges for each square than this hides the annotations that are drawn on it.
const MAX_EDGES_PER_SQUARE: f64 = 1.7;
/// With more numbers than this, the notes give only their total instead of the whole sum.
const MAX_TERMS: usize = 16;

/// What an argument draws on the board and the graph.
#[derive(Debug, Default)]
pub(crate) struct Annotations {
    /// The squares that the argument is about, which are shaded in the accent colour.
    pub squares_in_question: Vec<usize>,
    /// Other zones of the board, which are shaded faintly for comparison.
    pub other_zones: Vec<ColoredSquares>,
    /// The starting squares of each group of pieces that are in one another's way.
    pub groups: Vec<ColoredSquares>,
    pub edge_sets: Vec<MarkedEdges>,
    pub routes: Vec<MarkedRoute>,
}

#[derive(Debug)]
pub(crate) struct ColoredSquares {
    pub squares: Vec<usize>,
    pub color: Rgb,
}

/// Edges that are drawn thick.
#[derive(Debug)]
pub(crate) struct MarkedEdges {
    pub edges: Vec<NodePair>,
    pub color: Rgb,
    /// The fewest times that a solution crosses these edges in all, if the argument counts that.
    pub crossings: Option<usize>,
}

/// The squares that one piece passes on the way to its target, which are joined by arrows.
#[derive(Debug)]
pub(crate) struct MarkedRoute {
    pub squares: Vec<usize>,
    pub color: Rgb,
}

impl MarkedRoute {
    pub fn moves(&self) -> impl Iterator<Item = NodePair> {
        self.squares.iter().copied().tuple_windows()
    }
}

impl Annotations {
    /// `graph_edges` are the edges that the picture draws.
    pub(super) fn new(explanation: &Explanation, graph_edges: &[NodePair]) -> Self {
        let puzzle = &explanation.puzzle;
        let indices = |squares: &[Square]| {
            squares.iter().filter_map(|&square| puzzle.setup.board.index_of(square)).collect_vec()
        };
        let mut series = Rgb::SERIES.into_iter().cycle();
        let mut annotations = Self::default();
        match &explanation.argument {
            Argument::Crossings { groups, .. } => {
                for group in groups {
                    let ends = |edge: &[Square; 2]| indices(edge).into_iter().collect_tuple();
                    // Edges that share one number must share a colour that sets them apart.
                    let own_color = if group.edges.len() == 1 { None } else { series.next() };
                    annotations.edge_sets.push(MarkedEdges {
                        edges: group.edges.iter().filter_map(ends).collect(),
                        color: own_color.unwrap_or(Rgb::ACCENT),
                        crossings: Some(group.times),
                    });
                }
            }
            Argument::Distances { routes, .. } | Argument::Ring { routes, .. } => {
                for route in routes {
                    let is_black = route.piece.color == Some(Color::Black);
                    let color = if is_black { Rgb::BLUE } else { Rgb::ACCENT };
                    annotations
                        .routes
                        .push(MarkedRoute { squares: indices(&route.squares), color });
                }
            }
            Argument::Groups { groups, .. } => {
                for (group, color) in groups.iter().filter(|it| it.has_detour()).zip(series) {
                    let squares = indices(&group.squares);
                    annotations.groups.push(ColoredSquares { squares, color });
                }
            }
            Argument::Reason => {
                for (zone, color) in other_zones(explanation).zip(series) {
                    let squares = indices(&zone.squares);
                    annotations.other_zones.push(ColoredSquares { squares, color });
                }
                let mut squares = indices(&explanation.answer.proof.squares);
                squares.sort_unstable();
                let edges = edges_among(&squares, graph_edges);
                annotations.edge_sets =
                    vec![MarkedEdges { edges, color: Rgb::ACCENT, crossings: None }];
                annotations.squares_in_question = squares;
            }
            Argument::Misplaced { .. } => {
                let misplaced = puzzle.goal.unmet(&puzzle.setup.start).collect_vec();
                annotations.squares_in_question = indices(&misplaced);
            }
            Argument::Search => {}
        }
        annotations
    }
}

/// The zones with several pieces in them, apart from the one that the proof is about.
fn other_zones(explanation: &Explanation) -> impl Iterator<Item = &Zone> {
    let in_question = &explanation.answer.proof.squares;
    explanation
        .zones
        .iter()
        .filter(move |zone| zone.pieces.len() > 1 && zone.squares != *in_question)
}

/// The `edges` that have both ends among `sorted_squares`.
fn edges_among(sorted_squares: &[usize], edges: &[NodePair]) -> Vec<NodePair> {
    let is_among = |square: usize| sorted_squares.binary_search(&square).is_ok();
    edges.iter().copied().filter(|&(one, other)| is_among(one) && is_among(other)).collect()
}

/// The board beside its graph, or the board alone if the graph is too dense to help. Counts of
/// crossings always get the graph, because they are written on its edges.
pub(super) fn clearest_view(explanation: &Explanation) -> View {
    let setup = &explanation.puzzle.setup;
    let max_edges = whole(MAX_EDGES_PER_SQUARE * float(setup.board.square_count()));
    let is_dense = setup.board.joint_edges(&setup.movements()).nth(max_edges).is_some();
    let counts_crossings = matches!(explanation.argument, Argument::Crossings { .. });
    if is_dense && !counts_crossings { View::Board } else { View::Both }
}

/// The argument and its conclusion, in words that refer to the annotations.
pub(super) fn notes(explanation: &Explanation) -> Vec<String> {
    let mut notes = Vec::new();
    match &explanation.argument {
        Argument::Crossings { groups, .. } => {
            notes.extend(explanation.sidings().or_else(|| explanation.ring_in_brief()));
            let alone = groups.iter().filter(|group| group.edges.len() == 1).count();
            if alone < groups.len() {
                let orange =
                    if alone > 0 { " An orange edge has a number of its own." } else { "" };
                notes.push(format!("Edges of the same colour share one number.{orange}"));
            }
            notes.push(
                "Every solution makes at least this many moves along the marked edges:".into(),
            );
            notes.push(sum_of_moves(&groups.iter().map(|group| group.times).collect_vec()));
        }
        Argument::Distances { routes, .. } if !routes.is_empty() => {
            let lengths = routes.iter().map(|route| route.squares.len() - 1).collect_vec();
            let opening = "Even if pieces could pass through one another, no way to their targets \
                           would be shorter than these arrows. The numbers are each piece's moves:";
            notes.extend([opening.into(), sum_of_moves(&lengths)]);
        }
        Argument::Ring { routes, .. } => {
            let lengths = routes.iter().map(|route| route.squares.len() - 1).collect_vec();
            notes.extend(explanation.ring_in_brief());
            notes.push("The arrows show the cheapest way, with each piece's moves:".into());
            notes.push(sum_of_moves(&lengths));
        }
        Argument::Groups { total, groups, .. } => {
            notes.push(
                "Pieces that are marked in the same colour are in one another's way, even with \
                 all others gone."
                    .into(),
            );
            let mut others = *total;
            for group in groups.iter().filter(|group| group.has_detour()) {
                let pieces = group.pieces.join(", ");
                notes.push(format!(
                    "Pieces {pieces} need {} moves, where their distances add up to {}.",
                    group.moves, group.distances
                ));
                others -= group.moves;
            }
            notes.push(format!("The other pieces' distances add {others}, which makes {total}."));
        }
        Argument::Reason => {
            let has_other_zones = other_zones(explanation).next().is_some();
            let on_zones = if has_other_zones { " Each other colour is a zone." } else { "" };
            notes.extend(explanation.argument());
            let squares = explanation.puzzle.setup.board.terms().squares;
            notes.push(format!("The {squares} in question are orange.{on_zones}"));
        }
        // Only the first paragraph is taken, because the one on parity is added below.
        Argument::Misplaced { .. } => notes.extend(explanation.argument().into_iter().take(1)),
        Argument::Distances { .. } | Argument::Search => notes.extend(explanation.argument()),
    }
    notes.extend(explanation.parity());
    notes.push(explanation.conclusion());
    notes
}

/// Such as "2 + 4 + 4 = 10 moves.", or "10 moves in all." for one term or for many.
fn sum_of_moves(terms: &[usize]) -> String {
    let total: usize = terms.iter().sum();
    if (2..=MAX_TERMS).contains(&terms.len()) {
        format!("{} = {total} moves.", terms.iter().join(" + "))
    } else {
        format!("{} in all.", counted(total, "move"))
    }
}
