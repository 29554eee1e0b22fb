//! Says why a zone cannot give the goal what it wants, in words that a person can check.
//!
//! A zone is a group of pieces that can change places only with one another (see `pebbles/`).

use std::fmt;

use itertools::Itertools;

use super::pebbles::{Component, Conflict, Freedom, ZoneFault};
use crate::board::{Square, Terms};
use crate::number::counted;
use crate::puzzle::{Piece, Setup};
use crate::search::model::{ArmyId, Model};

/// A [`Conflict`], with squares and pieces in place of numbers.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Confinement {
    freedom: Freedom,
    /// Where the zone's pieces can stand.
    pub squares: Vec<Square>,
    /// The number of empty squares in the zone's component.
    empty_count: usize,
    /// The zone's pieces in the start.
    start: Vec<(Square, Piece)>,
    /// The squares that they would stand on in the goal, each with the piece that the goal wants
    /// there, if it wants a particular one.
    goal: Vec<(Square, Option<Piece>)>,
    /// The piece that the zone has too few of. If there is none, the fault is in the order.
    lacking: Option<Piece>,
    /// Whether the goal is an odd number of exchanges away, if the fault is in the parity.
    has_odd_exchanges: bool,
    /// Whether the goal leaves a choice of empty squares. `goal` then shows one of the choices.
    has_choice: bool,
}

impl Confinement {
    pub fn new(model: &Model, component: &Component, conflict: &Conflict, choices: usize) -> Self {
        let square = |&node: &usize| model.squares[component.squares[node]];
        let piece = |army: ArmyId| model.armies[army].piece.clone();
        let standing = |node: &usize| Some((square(node), piece(component.start[*node]?)));
        let wanted = |node: &usize| (square(node), component.demands[*node].army().map(piece));
        Self {
            freedom: conflict.zone.freedom,
            squares: conflict.zone.nodes.iter().map(square).collect(),
            empty_count: component.empty_count(),
            start: conflict.start_members.iter().filter_map(standing).collect(),
            goal: conflict.goal_members.iter().map(wanted).collect(),
            lacking: match conflict.fault {
                ZoneFault::Lacks(army) => Some(piece(army)),
                ZoneFault::Order | ZoneFault::Parity { .. } => None,
            },
            has_odd_exchanges: conflict.fault == ZoneFault::Parity { has_odd_exchanges: true },
            has_choice: choices > 1,
        }
    }

    /// The name of the argument, for the evidence of an answer.
    pub fn method(&self) -> &'static str {
        match (self.freedom, &self.lacking) {
            (Freedom::Stuck, _) => "stuck piece",
            (Freedom::Rotation, None) => "order",
            (Freedom::Even, None) => "permutation parity",
            _ => "zones",
        }
    }

    /// The words for a zone of one piece, where the goal has `wanted` in its place.
    fn describe_stuck_piece(&self, setup: &Setup, wanted: &Piece) -> String {
        let (square, piece) = (setup.label(self.start[0].0), &self.start[0].1);
        let target = setup.label(self.goal[0].0);
        let range = setup.list(self.squares.iter().copied());
        let Terms { square: place, squares: places, .. } = setup.board.terms();
        match self.empty_count {
            0 => format!(
                "the {piece} on {square} never moves, as no empty {place} is within its reach, but \
                 the goal wants the {wanted} there"
            ),
            empty => format!(
                "the {piece} on {square} can never leave the corridor {range}, and no other piece \
                 can get past it. By the time that it reaches either end, {} behind it, so it \
                 can go no farther. But in the goal its place in that line belongs to the \
                 {wanted}, on {target}",
                match empty {
                    1 => format!("the only empty {place} is"),
                    2 => format!("both empty {places} are"),
                    _ => format!("all {empty} empty {places} are"),
                }
            ),
        }
    }

    /// The words for a zone with too few of `wanted`.
    fn describe_lack(&self, setup: &Setup, wanted: &Piece) -> String {
        let has = self.start.iter().filter(|(_, piece)| piece == wanted).count();
        let needs = self.goal.iter().filter(|(_, piece)| piece.as_ref() == Some(wanted)).count();
        let Terms { square: place, squares: places, .. } = setup.board.terms();
        let why = match self.empty_count {
            1 => format!("the only empty {place} must leave those {places} by the way it came in"),
            empty => format!(
                "with {empty} empty {places}, a piece can go at most {} along a corridor from a \
                 junction where it has room to step aside",
                counted(empty - 1, "move")
            ),
        };
        format!(
            "the pieces on {} can change places only with one another, and can only ever \
             reach {}. That is because {why}. In the goal these same pieces would stand on {}. The \
             goal wants {needs} of those to be the {wanted}, but {}",
            setup.list(self.start.iter().map(|(square, _)| *square)),
            setup.list(self.squares.iter().copied()),
            setup.list(self.goal.iter().map(|(square, _)| *square)),
            match has {
                0 => "none is".into(),
                1 => "only 1 is".into(),
                _ => format!("only {has} are"),
            },
        )
    }

    /// The words for a zone that has the right pieces, but cannot put them in the goal's order.
    fn describe_wrong_order(&self, setup: &Setup) -> String {
        let squares = setup.list(self.squares.iter().copied());
        let Terms { square: place, squares: places, .. } = setup.board.terms();
        let without = |members: Vec<Square>| {
            setup.list(self.squares.iter().copied().filter(|square| !members.contains(square)))
        };
        let from = without(self.start.iter().map(|(square, _)| *square).collect());
        let to = without(self.goal.iter().map(|(square, _)| *square).collect());
        match self.freedom {
            Freedom::Rotation => {
                let symbol = |(_, piece): &(Square, Option<Piece>)| {
                    piece.as_ref().map_or("?".into(), |piece| piece.symbol.clone())
                };
                format!(
                    "the {places} {squares} form a ring that no piece can leave with {} empty {}, \
                     and pieces on a ring keep their order: round it the start reads {}, but the \
                     goal reads {} (leaving out {from} in the start and {to} in the goal, where \
                     the room to move comes from)",
                    self.empty_count,
                    if self.empty_count == 1 { place } else { places },
                    self.start.iter().map(|(_, piece)| &piece.symbol).join(" "),
                    self.goal.iter().map(symbol).join(" "),
                )
            }
            Freedom::Even => {
                let (moves, exchanges) =
                    if self.has_odd_exchanges { ("even", "odd") } else { ("odd", "even") };
                let journey = if from == to {
                    format!("The empty {place} must end where it starts, on {from}")
                } else {
                    format!("The empty {place} must get from {from} to {to}")
                };
                format!(
                    "the permutation has the wrong parity. Among {squares}, each move exchanges a \
                     piece with the one empty {place}. {journey}, which takes an {moves} number of \
                     moves. But it takes an {exchanges} number of exchanges to reach the goal"
                )
            }
            _ => format!(
                "the {places} {squares} form the one graph on which a single empty {place} can \
                 bring about only a sixth of all orders; all 120 were tried, and none is the \
                 goal's"
            ),
        }
    }

    pub fn write(&self, setup: &Setup, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&match (&self.lacking, self.freedom) {
            (Some(wanted), Freedom::Stuck) => self.describe_stuck_piece(setup, wanted),
            (Some(wanted), _) => self.describe_lack(setup, wanted),
            (None, _) => self.describe_wrong_order(setup),
        })?;
        if self.has_choice {
            let squares = setup.board.terms().squares;
            write!(out, "; every other choice of which open {squares} end empty fails as well")?;
        }
        Ok(())
    }
}
