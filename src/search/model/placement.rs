//! A position unpacked for work: one set of squares for each army.
//!
//! An *army* is a set of pieces that the search does not tell apart.

use super::ids::{ArmyId, SquareId};
use super::step::Step;
use crate::board::Node;
use crate::number::ones;
use crate::puzzle::Color;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Placement {
    /// The number of 64-bit words in one set of squares.
    words: usize,
    /// The set of all occupied squares, followed by the set of each army's squares.
    sets: Vec<u64>,
    /// Who moves next; it matters only when turns alternate.
    pub turn: Color,
}

impl Placement {
    /// An empty board.
    pub fn new(armies: usize, squares: usize) -> Self {
        let words = squares.div_ceil(64).max(1);
        Self { words, sets: vec![0; (armies + 1) * words], turn: Color::White }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.sets.fill(0);
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.sets.copy_from_slice(&other.sets);
        self.turn = other.turn;
    }

    /// The squares of `army`, with a bit for each square of the board.
    #[inline]
    pub fn set(&self, army: ArmyId) -> &[u64] {
        &self.sets[(army.index() + 1) * self.words..][..self.words]
    }

    /// The occupied squares as a bitboard, on a board of up to 64 squares.
    #[inline]
    pub fn occupied(&self) -> u64 {
        self.sets[0]
    }

    /// The squares of each army as a bitboard, on a board of up to 64 squares.
    #[inline]
    pub fn bitboards(&self) -> impl Iterator<Item = u64> {
        self.sets[1..].iter().copied()
    }

    #[inline]
    pub fn squares(&self, army: ArmyId) -> impl Iterator<Item = SquareId> + Clone + '_ {
        self.set(army)
            .iter()
            .enumerate()
            .flat_map(|(index, &word)| ones(word).map(move |bit| SquareId::new(index * 64 + bit)))
    }

    #[inline]
    pub fn is_occupied(&self, square: SquareId) -> bool {
        self.sets[square.index() / 64] >> (square.index() % 64) & 1 == 1
    }

    #[inline]
    pub fn holds(&self, army: ArmyId, square: SquareId) -> bool {
        self.set(army)[square.index() / 64] >> (square.index() % 64) & 1 == 1
    }

    #[inline]
    pub fn armies(&self) -> impl Iterator<Item = ArmyId> + use<> {
        (0..self.sets.len() / self.words - 1).map(ArmyId::new)
    }

    pub fn army_at(&self, square: SquareId) -> Option<ArmyId> {
        self.armies().find(|&army| self.holds(army, square))
    }

    /// What stands on each square, given the number of `squares` on the board.
    pub fn contents(&self, squares: usize) -> Vec<Option<ArmyId>> {
        let mut contents = vec![None; squares];
        for army in self.armies() {
            for square in self.squares(army) {
                contents[square] = Some(army);
            }
        }
        contents
    }

    /// Toggles up to 64 squares at once: those that `bits` marks in one `word` of the army's set.
    #[inline]
    pub fn toggle_word(&mut self, army: ArmyId, word: usize, bits: u64) {
        self.sets[word] ^= bits;
        self.sets[(army.index() + 1) * self.words + word] ^= bits;
    }

    /// Puts a piece of `army` on an empty square, or takes it off again.
    #[inline]
    pub fn toggle(&mut self, army: ArmyId, square: SquareId) {
        self.toggle_word(army, square.index() / 64, 1 << (square.index() % 64));
    }

    /// Makes a step. Applying the same step again takes it back.
    #[inline]
    pub fn apply(&mut self, step: Step) {
        self.toggle(step.army, step.from);
        self.toggle(step.army, step.to);
        self.turn = self.turn.other();
    }

    /// Whether the pieces stand on the same squares, whoever is to move.
    pub fn same_squares(&self, other: &Self) -> bool {
        self.sets == other.sets
    }
}
