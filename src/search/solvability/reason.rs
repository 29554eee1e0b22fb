//! Why a puzzle has no solution: as data, and in words that a person can check.
//!
//! An *army* is a set of pieces that the search does not tell apart. A *zone* is a group of pieces
//! that can change places only with one another.

use std::fmt;

use itertools::Itertools;

use super::confinement::Confinement;
use crate::board::Square;
use crate::number::counted;
use crate::puzzle::{Piece, Setup};
use crate::search::evidence::Evidence;
use crate::search::model::Direction;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Reason {
    /// A piece that never moves stands where it may not end, or is wanted where it does not stand.
    Fixed { piece: Piece, square: Square, stands_there: bool },
    /// None of the piece's `targets` is in its `range`, the squares that it can reach.
    Stranded { piece: Piece, square: Square, targets: Vec<Square>, range: Vec<Square> },
    /// A component of one army's graph `has` fewer of its pieces than the goal `needs` there, or
    /// more than the goal has `room` for.
    Count { piece: Piece, component: Vec<Square>, has: usize, needs: usize, room: usize },
    /// A component of the graph of all armies' steps has more pieces than the goal leaves room for.
    Full { component: Vec<Square>, has: usize, room: usize },
    /// The symbols along a path or round a cycle are in another order than the goal's.
    Order { chain: Vec<Square>, is_cycle: bool, start: Vec<String>, goal: Vec<String> },
    /// A zone has the wrong pieces, or cannot bring them into the goal's order.
    Confined(Confinement),
    /// The rules forbid attacks, but the goal itself has one. `attack` describes it.
    Attack { square: Square, attack: String },
    /// A search has met every position that can be reached from the start, or every position that
    /// leads to the goal. Their number may not be known.
    Exhausted { evidence: Evidence, positions: Option<u64>, from: Direction },
}

impl Reason {
    /// The name of the argument, and the squares that it is about.
    pub fn evidence(&self) -> Evidence {
        let (method, squares) = match self {
            Self::Fixed { square, .. } => ("fixed piece", vec![*square]),
            Self::Stranded { range, .. } => ("unreachable target", range.clone()),
            Self::Count { component, .. } | Self::Full { component, .. } => {
                ("component", component.clone())
            }
            Self::Order { chain, .. } => ("order", chain.clone()),
            Self::Confined(confinement) => (confinement.method(), confinement.squares.clone()),
            Self::Attack { square, .. } => ("attack in the goal", vec![*square]),
            Self::Exhausted { evidence, .. } => return evidence.clone(),
        };
        Evidence { squares, ..Evidence::new(method) }
    }

    /// The reason as a clause, with the squares named as `setup` labels them.
    pub fn in_words<'a>(&'a self, setup: &'a Setup) -> impl fmt::Display + 'a {
        fmt::from_fn(move |out| self.write(setup, out))
    }

    fn write(&self, setup: &Setup, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |squares: &[Square]| setup.list(squares.iter().copied());
        match self {
            Self::Fixed { piece, square, stands_there: true } => {
                let square = setup.label(*square);
                write!(
                    out,
                    "the {piece} on {square} never moves, so it cannot reach any of its targets"
                )
            }
            Self::Fixed { piece, square, .. } => {
                let square = setup.label(*square);
                write!(out, "the {piece} never moves, so it cannot reach its target {square}")
            }
            Self::Stranded { piece, square, targets, range } => {
                let square = setup.label(*square);
                write!(
                    out,
                    "the {piece} on {square} cannot reach any of its targets ({}): ",
                    names(targets)
                )?;
                match range.len() {
                    1 => write!(out, "it has no move"),
                    _ => write!(out, "it can only ever stand on {}", names(range)),
                }
            }
            Self::Count { piece, component, has, needs, room } => {
                let goal = if has < needs {
                    format!("needs {needs}")
                } else {
                    format!("has room for {room}")
                };
                write!(
                    out,
                    "no {piece} can enter or leave the component {}: it holds {has} of them, but \
                     the goal {goal} there",
                    names(component)
                )
            }
            Self::Full { component, has, room } => write!(
                out,
                "no piece can leave the component {}: it holds {}, but the goal has room for \
                 {room} there",
                names(component),
                counted(*has, "piece")
            ),
            Self::Order { chain, is_cycle, start, goal } => {
                let (shape, along) = if *is_cycle { ("ring", "round") } else { ("path", "along") };
                write!(
                    out,
                    "the {} {} form a {shape}, and pieces on a {shape} keep their order: {along} \
                     it the start reads {}, but the goal reads {}",
                    setup.board.terms().squares,
                    names(chain),
                    start.iter().join(" "),
                    goal.iter().join(" ")
                )
            }
            Self::Confined(confinement) => confinement.write(setup, out),
            Self::Attack { attack, .. } => {
                write!(out, "the goal itself breaks the rule against attacks: there {attack}")
            }
            Self::Exhausted { positions, from, .. } => match (positions, from) {
                (Some(1), Direction::Forward) if setup.rules.alternate() => write!(
                    out,
                    "the side to move has no legal move, so the start is the only position"
                ),
                (Some(1), Direction::Forward) => write!(
                    out,
                    "no piece has a legal move, so the 1 reachable position is the start"
                ),
                (Some(count), Direction::Forward) => {
                    write!(out, "all {count} reachable positions were tried, and none is the goal")
                }
                (Some(count), Direction::Backward) => write!(
                    out,
                    "all {count} positions that lead to the goal were tried, and none is the start"
                ),
                (None, _) => {
                    write!(out, "all reachable positions were tried, and none is the goal")
                }
            },
        }
    }
}
