//! Symmetries of a whole puzzle.

use super::{Model, Placement, Step};
use crate::puzzle::Color;

/// A renaming of squares and armies under which legal steps stay legal.
#[derive(Debug, Clone)]
pub(in crate::search) struct Relabelling {
    squares: Vec<usize>,
    pub armies: Vec<usize>,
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
        for (army, &new_army) in self.armies.iter().enumerate() {
            for (index, &word) in placement.set(army).iter().enumerate() {
                if self.keeps_squares {
                    image.toggle_word(new_army, index, word);
                } else {
                    crate::number::ones(word)
                        .for_each(|bit| image.toggle(new_army, self.squares[index * 64 + bit]));
                }
            }
        }
    }
}

impl Model {
    /// The relabellings, other than the identity, that keep both the start and the goal.
    pub fn symmetries(&self) -> Vec<Relabelling> {
        self.relabellings(false)
            .into_iter()
            .filter(|relabelling| !relabelling.keeps_squares)
            .collect()
    }

    /// The relabellings that exchange start and goal, as exchanging the colours does in a swap.
    /// With one, what a search learns about the start holds for the goal too.
    pub fn reversals(&self) -> Vec<Relabelling> {
        self.relabellings(true)
    }

    fn relabellings(&self, reverse: bool) -> Vec<Relabelling> {
        let Some(goal) = self.goal.as_ref().filter(|_| !self.rules.alternate()) else {
            return Vec::new();
        };
        let (start_image, goal_image) =
            if reverse { (goal, &self.start) } else { (&self.start, goal) };
        let relabelling = |(index, squares): (usize, Vec<usize>)| {
            let image_of = |army: usize| {
                let other = start_image.army_at(squares[self.start.squares(army).next()?])?;
                let lands_on = |before: &Placement, after: &Placement| {
                    before.squares(army).all(|square| after.holds(other, squares[square]))
                };
                let (old, new) = (&self.armies[army], &self.armies[other]);
                (old.count == new.count
                    && old.table == new.table
                    && lands_on(&self.start, start_image)
                    && lands_on(goal, goal_image))
                .then_some(other)
            };
            let armies: Vec<usize> = (0..self.armies.len()).map(image_of).collect::<Option<_>>()?;
            let recolors = |change: fn(Color) -> Color| {
                self.armies
                    .iter()
                    .zip(&armies)
                    .all(|(old, &new)| old.piece.color.map(change) == self.armies[new].piece.color)
            };
            (!self.rules.no_attack || recolors(|color| color) || recolors(Color::other))
                .then_some(Relabelling { squares, armies, keeps_squares: index == 0 })
        };
        self.board
            .symmetries()
            .into_iter()
            .map(|symmetry| symmetry.image)
            .enumerate()
            .filter_map(relabelling)
            .collect()
    }
}
