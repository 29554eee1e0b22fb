//! Applies the options that change what a file says: more holes, a wrap, or another piece in place
//! of the knight.

use super::options::ReadOptions;
use crate::board::{Board, Movement, Wrap};
use crate::error::Error;
use crate::puzzle::{Piece, Setup};
use crate::remedy::Remedy;

impl ReadOptions {
    /// Removes the options' holes from `board`, and joins the sides that the options say.
    pub(crate) fn board(&self, board: Board) -> Result<Board, Error> {
        self.check_grid_settings(&board)?;
        let wrap = self.wrap.unwrap_or(board.wrap());
        if self.holes.is_empty() {
            return Ok(board.wrapped(wrap));
        }
        for &hole in &self.holes {
            // A cell that is a hole already may be named again. One outside the board's rectangle
            // may not, and `require` has the error for it.
            let is_outside = board.cell(hole).is_none();
            if is_outside {
                board.require(hole)?;
            }
        }
        let board = board.without(self.holes.iter().copied()).wrapped(wrap);
        board.check_not_empty()?;
        Ok(board)
    }

    /// Refuses the options that need a grid, if `board` is a graph.
    fn check_grid_settings(&self, board: &Board) -> Result<(), Error> {
        if self.wrap.is_some_and(|wrap| wrap != Wrap::None) {
            board.require_grid("joining opposite sides", Remedy::OmitWrap)?;
        }
        if !self.holes.is_empty() {
            board.require_grid("making holes", Remedy::OmitHoles)?;
        }
        if !self.empty.is_empty() || !self.hole.is_empty() {
            board.require_grid("naming the symbols of a diagram", Remedy::OmitSymbols)?;
        }
        if let Some(movement) = self.knights {
            board.check_named_movement(movement)?;
        }
        Ok(())
    }

    /// Applies the options to a board that has no pieces and comes from no file, such as one that
    /// was given by its size.
    ///
    /// # Errors
    /// If a hole is off the board, or no square is left.
    #[doc(hidden)]
    pub fn bare(&self, board: Board) -> Result<Setup, Error> {
        let bare_movement = board.meaning_of(self.knights.unwrap_or_default());
        let board = self.board(board)?;
        board.check_movement(bare_movement)?;
        Ok(Setup { bare_movement, ..board.into() })
    }

    /// Makes the knights among `pieces` move as the options say.
    pub(super) fn replace_knights(&self, pieces: &mut [Piece]) -> Result<(), Error> {
        let Some(new_movement) = self.knights else { return Ok(()) };
        if pieces.is_empty() {
            return Ok(());
        }
        let is_knight = |piece: &Piece| piece.movement == Movement::KNIGHT;
        // Asking for camels in a puzzle of camels changes nothing, but is no mistake.
        let is_already_there = pieces.iter().any(|piece| piece.movement == new_movement);
        if !pieces.iter().any(is_knight) && !is_already_there {
            return Err(Error::invalid(
                format!("there is no knight here to move as a {new_movement}"),
                Remedy::KeepKnights.then(", or give each its `moves` under `[pieces]`"),
            ));
        }
        for piece in pieces.iter_mut().filter(|piece| is_knight(piece)) {
            piece.movement = new_movement;
        }
        Ok(())
    }
}
