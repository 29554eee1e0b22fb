//! Symmetries of a whole puzzle.

use super::compiled::Model;
use super::ids::{ArmyId, SquareId};
use super::placement::Placement;
use super::properties::Property;
use super::step::Step;
use crate::board::Node;
use crate::puzzle::Color;

const REQUIRES: &[Property] = &[Property::Symmetric, Property::Reversible, Property::OneGoal];

/// A renaming of squares and armies under which legal steps stay legal.
#[derive(Debug, Clone)]
pub(crate) struct Relabelling {
    pub squares: Vec<SquareId>,
    pub armies: Vec<ArmyId>,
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

    #[inline]
    pub fn apply(&self, placement: &Placement, image: &mut Placement) {
        image.clear();
        for (army, &new_army) in (0..).map(ArmyId::new).zip(&self.armies) {
            for (index, &word) in placement.set(army).iter().enumerate() {
                if self.keeps_squares {
                    image.toggle_word(new_army, index, word);
                } else {
                    for bit in crate::number::ones(word) {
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
        let mut relabellings = self.relabellings(false);
        relabellings.retain(|relabelling| !relabelling.keeps_squares);
        relabellings
    }

    /// The relabellings that exchange start and goal, as exchanging the colours does in a swap.
    /// With one, what a search learns about the start holds for the goal too.
    pub fn reversals(&self) -> Vec<Relabelling> {
        self.relabellings(true)
    }

    fn relabellings(&self, reverse: bool) -> Vec<Relabelling> {
        let Some(goal) = self.goal.as_ref().filter(|_| self.has(REQUIRES)) else {
            return Vec::new();
        };
        let (start_image, goal_image) =
            if reverse { (goal, &self.start) } else { (&self.start, goal) };
        let relabelling = |(index, image): (usize, Vec<usize>)| {
            let squares: Vec<SquareId> = image.iter().copied().map(SquareId::new).collect();
            let image_of = |army: ArmyId| {
                let other = start_image.army_at(squares[self.start.squares(army).next()?])?;
                let lands_on = |before: &Placement, after: &Placement| {
                    before.squares(army).all(|square| after.holds(other, squares[square]))
                };
                let (old, new) = (&self.armies[army], &self.armies[other]);
                let is_alike = old.count == new.count && old.table == new.table;
                (is_alike && lands_on(&self.start, start_image) && lands_on(goal, goal_image))
                    .then_some(other)
            };
            let armies: Vec<ArmyId> = self.army_ids().map(image_of).collect::<Option<_>>()?;
            let recolors = |change: fn(Color) -> Color| {
                let mut pairs = self.armies.iter().zip(&armies);
                pairs.all(|(old, &new)| old.piece.color.map(change) == self.armies[new].piece.color)
            };
            let keeps_rules = self.has(&[Property::OccupancyDecides])
                || recolors(|color| color)
                || recolors(Color::other);
            let keeps_moves =
                || index == 0 || self.tables.iter().all(|table| table.is_kept_by(&image));
            (keeps_rules && keeps_moves()).then_some(Relabelling {
                squares,
                armies,
                keeps_squares: index == 0,
            })
        };
        let images = self.board.symmetries().into_iter().map(|symmetry| symmetry.image);
        images.enumerate().filter_map(relabelling).collect()
    }
}
