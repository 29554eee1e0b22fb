//! The symmetries of a whole puzzle: of its board, its armies, its start and its goal together.
//!
//! An *army* is a set of pieces that the search does not tell apart.
//!
//! A search can skip a position that a symmetry maps to one that it has seen. And if a symmetry
//! exchanges the start and the goal, one search serves for both ends.

use super::compiled::Model;
use super::ids::{ArmyId, SquareId};
use super::placement::Placement;
use super::properties::Property;
use super::step::Step;
use crate::board::Node;
use crate::number::ones;
use crate::puzzle::Color;

const REQUIRES: &[Property] = &[Property::Symmetric, Property::Reversible, Property::OneGoal];

/// A renaming of squares and armies under which legal steps stay legal.
#[derive(Debug, Clone)]
pub(crate) struct Relabelling {
    /// What each square becomes.
    pub squares: Vec<SquareId>,
    /// What each army becomes.
    pub armies: Vec<ArmyId>,
    /// Whether only the armies are renamed.
    pub keeps_squares: bool,
}

impl Relabelling {
    #[inline]
    pub fn step(&self, step: Step) -> Step {
        Step {
            army: self.armies[step.army],
            from: self.squares[step.from],
            to: self.squares[step.to],
        }
    }

    /// Overwrites `image` with what `placement` becomes.
    #[inline]
    pub fn apply(&self, placement: &Placement, image: &mut Placement) {
        image.clear();
        for (army, &new_army) in (0..).map(ArmyId::new).zip(&self.armies) {
            for (index, &word) in placement.set(army).iter().enumerate() {
                if self.keeps_squares {
                    image.toggle_word(new_army, index, word);
                } else if self.squares.len() <= 64 {
                    // The image is one word, which is quicker to gather before it is stored.
                    let moved = ones(word).map(|bit| 1 << self.squares[bit].index()).sum();
                    image.toggle_word(new_army, 0, moved);
                } else {
                    for bit in ones(word) {
                        image.toggle(new_army, self.squares[index * 64 + bit]);
                    }
                }
            }
        }
    }
}

impl Model {
    /// The relabellings, other than the identity, that keep both the start and the goal.
    pub fn symmetries(&self) -> Vec<Relabelling> {
        let Some(goal) = &self.goal else { return Vec::new() };
        let mut relabellings = self.relabellings([(&self.start, &self.start), (goal, goal)]);
        relabellings.retain(|relabelling| !relabelling.keeps_squares);
        relabellings
    }

    /// The relabellings that exchange start and goal, as exchanging the colours does in a swap.
    pub fn reversals(&self) -> Vec<Relabelling> {
        let Some(goal) = &self.goal else { return Vec::new() };
        self.relabellings([(&self.start, goal), (goal, &self.start)])
    }

    /// The reversal that only renames armies, if there is one.
    pub fn army_exchange(&self) -> Option<Relabelling> {
        self.reversals().into_iter().find(|reversal| reversal.keeps_squares)
    }

    /// The relabellings that turn the first position of each of the `pairs` into the second.
    fn relabellings(&self, pairs: [(&Placement, &Placement); 2]) -> Vec<Relabelling> {
        if !self.has(REQUIRES) {
            return Vec::new();
        }
        let mut relabellings = Vec::new();
        for (index, symmetry) in self.board.symmetries().into_iter().enumerate() {
            // The board's first symmetry is the identity.
            let keeps_squares = index == 0;
            let squares: Vec<SquareId> =
                symmetry.image.iter().copied().map(SquareId::new).collect();
            let armies: Option<Vec<ArmyId>> =
                self.army_ids().map(|army| self.image_of(army, &squares, pairs)).collect();
            if let Some(armies) = armies
                && self.keeps_opponents(&armies)
                && (keeps_squares
                    || self.tables.iter().all(|table| table.has_symmetry(&symmetry.image)))
            {
                relabellings.push(Relabelling { squares, armies, keeps_squares });
            }
        }
        relabellings
    }

    /// The army that `army` must become, for the renaming of `squares` to map each of the `pairs`.
    /// It has as many pieces, which move in the same way.
    fn image_of(
        &self,
        army: ArmyId,
        squares: &[SquareId],
        pairs: [(&Placement, &Placement); 2],
    ) -> Option<ArmyId> {
        let (before, after) = pairs[0];
        let image = after.army_at(squares[before.squares(army).next()?])?;
        let (old, new) = (&self.armies[army], &self.armies[image]);
        let is_alike = old.count == new.count && old.table == new.table;
        let lands_on_image = |(before, after): (&Placement, &Placement)| {
            before.squares(army).all(|square| after.holds(image, squares[square]))
        };
        (is_alike && pairs.into_iter().all(lands_on_image)).then_some(image)
    }

    /// Where the rules look at colours, a renaming of the armies must keep all colours or exchange
    /// all of them.
    fn keeps_opponents(&self, images: &[ArmyId]) -> bool {
        let recolors = |change: fn(Color) -> Color| {
            let mut pairs = self.armies.iter().zip(images);
            pairs.all(|(old, &new)| old.piece.color.map(change) == self.armies[new].piece.color)
        };
        self.has(&[Property::OccupancyDecides]) || recolors(|color| color) || recolors(Color::other)
    }
}
