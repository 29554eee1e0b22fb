//! The goal of a puzzle: what each square must hold at the end.
//!
//! A goal may leave squares open, so many positions can meet it. It may also treat several kinds of
//! piece as *alike*, if they have the same colour and movement. A swap treats all such kinds as
//! alike. Any other goal does so only for kinds that it does not ask for.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Color, Kind, Occupancy, Piece, Setup};
use crate::board::Square;
use crate::error::Error;
use crate::number::counted;
use crate::remedy::{Help, Remedy};

/// What a goal asks of one square.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Want<'a> {
    /// Any piece, or none.
    Anything,
    /// No piece.
    Empty,
    /// This piece. In a swap, any piece with its colour and movement will do.
    Piece(&'a Piece),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Goal {
    /// The piece that a square must end with, or `None` if it must end empty. A square that is not
    /// listed accepts anything.
    pub wanted: BTreeMap<Square, Option<Kind>>,
    /// For each kind, the first of the kinds that are alike to it, which may be the kind itself.
    pub alike: Vec<Kind>,
}

impl Goal {
    /// The goal with these demands, if the pieces of `setup` could meet them all at once.
    pub fn new(setup: &Setup, wanted: BTreeMap<Square, Option<Kind>>) -> Result<Self, Error> {
        let asked = wanted.values().flatten().counts();
        let present = setup.start.values().counts();
        let mut unplaced = Vec::new();
        for kind in setup.kinds() {
            let asked = asked.get(&kind).copied().unwrap_or(0);
            let present = present[&kind];
            let symbol = &setup.piece(kind).symbol;
            if asked > present {
                let message =
                    format!("the goal asks for {asked} of `{symbol}`, but the start has {present}");
                return Err(Error::invalid(
                    message,
                    "pieces never appear or change: match the counts",
                ));
            }
            unplaced.extend(std::iter::repeat_n(symbol, present - asked));
        }
        if unplaced.len() > setup.board.square_count() - wanted.len() {
            let message = format!(
                "the goal leaves out {} of the start's pieces (`{}`), and has no room for {}",
                unplaced.len(),
                unplaced.iter().dedup().take(8).join("`, `"),
                if unplaced.len() == 1 { "it" } else { "them all" }
            );
            return Err(Error::invalid(
                message,
                Help::from("nothing is captured: place every piece, or ")
                    .then(Remedy::LeaveSquaresOpen),
            ));
        }
        let first_alike = |kind: Kind| {
            let is_alike = |other: &Kind| {
                !asked.contains_key(&kind)
                    && !asked.contains_key(other)
                    && setup.piece(*other).nature() == setup.piece(kind).nature()
            };
            setup.kinds().find(is_alike).unwrap_or(kind)
        };
        let alike = setup.kinds().map(first_alike).collect();
        Ok(Self { wanted, alike }.completed(setup))
    }

    /// The goal of exchanging the colours. Each white piece must end where a black piece with the
    /// same movement began, and the other way round.
    pub fn swap(setup: &Setup) -> Result<Self, Error> {
        let army = |movement, color| {
            setup
                .start
                .iter()
                .filter(move |(_, kind)| setup.piece(**kind).nature() == (movement, Some(color)))
        };
        let mut wanted = BTreeMap::new();
        for movement in setup.pieces.iter().map(|piece| piece.movement).unique() {
            let white = army(movement, Color::White).collect_vec();
            let black = army(movement, Color::Black).collect_vec();
            if white.len() != black.len() {
                let name = movement.to_string();
                let message = format!(
                    "a swap needs equal armies, but white has {} and black has {}",
                    counted(white.len(), &name),
                    black.len()
                );
                return Err(Error::invalid(
                    message,
                    Remedy::BalanceArmies.then(", or ").then(Remedy::GiveGoal),
                ));
            }
            for ((&white_square, &white_kind), (&black_square, &black_kind)) in
                white.into_iter().zip(black)
            {
                wanted.extend([(white_square, Some(black_kind)), (black_square, Some(white_kind))]);
            }
        }
        if wanted.is_empty() {
            return Err(Error::invalid(
                "a swap needs white and black pieces, and there are none",
                Remedy::GiveGoal.then(", or ").then(Remedy::AddArmies),
            ));
        }
        let first_alike = |kind: Kind| {
            setup.kinds().find(|&other| setup.piece(other).nature() == setup.piece(kind).nature())
        };
        let alike = setup.kinds().map(|kind| first_alike(kind).unwrap_or(kind)).collect();
        Ok(Self { wanted, alike }.completed(setup))
    }

    /// If the goal places every piece, this adds the demand that all other squares end empty.
    fn completed(mut self, setup: &Setup) -> Self {
        if self.wanted.values().flatten().count() == setup.start.len() {
            for square in setup.board.squares() {
                self.wanted.entry(square).or_insert(None);
            }
        }
        self
    }

    /// Whether `square` may end with `content`.
    pub fn accepts(&self, square: Square, content: Option<Kind>) -> bool {
        let first_alike = |kind: Kind| self.alike[kind.0];
        let wanted = self.wanted.get(&square);
        wanted.is_none_or(|wanted| wanted.map(first_alike) == content.map(first_alike))
    }

    /// The squares on which `position` falls short of the goal.
    pub fn unmet(&self, position: &Occupancy) -> impl Iterator<Item = Square> {
        self.wanted
            .keys()
            .copied()
            .filter(|square| !self.accepts(*square, position.get(square).copied()))
    }

    /// The pieces that the goal places.
    pub fn placed(&self) -> Occupancy {
        self.wanted.iter().filter_map(|(&square, &kind)| Some((square, kind?))).collect()
    }
}
