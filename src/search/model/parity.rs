//! The lengths that parity rules out.
//!
//! On a bipartite graph, each move changes the number of pieces on one side of the graph by one. So
//! the start and the goal decide whether an army makes an even or an odd number of moves. An *army*
//! is a set of pieces that the search does not tell apart.

use super::army::Army;
use super::compiled::Model;
use super::properties::Property;
use crate::puzzle::Color;

impl Model {
    /// 0 if every solution has an even length, and 1 if every one has an odd length.
    pub fn parity(&self) -> Option<usize> {
        self.parity_of(|_| true)
    }

    /// The parity of the number of moves made by those armies for which `is_counted` holds.
    fn parity_of(&self, is_counted: impl Fn(&Army) -> bool) -> Option<usize> {
        const REQUIRES: &[Property] =
            &[Property::PebbleMoves, Property::UnitMoves, Property::Bipartite];
        if !self.has(REQUIRES) {
            return None;
        }
        let goal = self.goal.as_ref()?;
        let mut on_one_side = 0;
        for army in self.army_ids().filter(|&army| is_counted(&self.armies[army])) {
            let sides = self.table(army).sides.as_ref()?;
            let squares = self.start.squares(army).chain(goal.squares(army));
            on_one_side += squares.filter(|&square| sides[square]).count();
        }
        Some(on_one_side % 2)
    }

    /// Returns `length`, or one more if it does not have the [parity](Self::parity) of a solution.
    ///
    /// `explain` uses this, because its arguments leave out the turns. A search uses
    /// [`Self::feasible_length`], which can rule out more.
    pub fn rounded_up_by_parity(&self, length: usize) -> usize {
        match self.parity() {
            Some(parity) if parity != length % 2 => length + 1,
            _ => length,
        }
    }

    /// The least length from `length` up that parity does not rule out.
    ///
    /// If the colours take turns, each makes half of the moves, and that half must have the right
    /// parity too. Then as few as one length in four is left.
    pub fn feasible_length(&self, length: usize) -> usize {
        let length = self.rounded_up_by_parity(length);
        // If either colour may begin, then either may make the extra move of an odd length.
        let is_split_known = self.properties.first.is_some() || length.is_multiple_of(2);
        if !self.properties.alternates || !is_split_known {
            return length;
        }
        let second = self.properties.first.map_or(Color::Black, Color::other);
        match self.parity_of(|army| army.piece.color == Some(second)) {
            Some(parity) if parity != length / 2 % 2 => length + 2,
            _ => length,
        }
    }
}
