//! Applies the options that change what a file says: more holes, a wrap, or another piece in place
//! of the knight.

use super::options::ReadOptions;
use crate::board::{Board, Movement};
use crate::error::Error;
use crate::puzzle::{Piece, Setup};
use crate::remedy::Remedy;

impl ReadOptions {
    /// `board` with these holes and this wrap.
    pub(crate) fn board(&self, board: Board) -> Result<Board, Error> {
        let wrap = self.wrap.unwrap_or(board.wrap());
        if self.holes.is_empty() {
            return Ok(board.wrapped(wrap));
        }
        for &hole in self.holes.iter().filter(|&&hole| board.cell(hole).is_none()) {
            board.require(hole)?;
        }
        let board = board.without(self.holes.iter().copied()).wrapped(wrap);
        board.check_not_empty().map(|()| board)
    }

    /// A board with nothing on it, changed as a file's would be.
    ///
    /// # Errors
    /// If a hole is off the board, or no square is left.
    #[doc(hidden)]
    pub fn bare(&self, board: Board) -> Result<Setup, Error> {
        let bare_movement = self.knights.unwrap_or_default();
        let board = self.board(board)?;
        board.check_movement(bare_movement)?;
        Ok(Setup { bare_movement, ..board.into() })
    }

    /// Makes the knights among `pieces` move as the options say.
    pub(super) fn replace_knights(&self, pieces: &mut [Piece]) -> Result<(), Error> {
        let Some(movement) = self.knights.filter(|_| !pieces.is_empty()) else { return Ok(()) };
        let is_knight = |piece: &Piece| piece.movement == Movement::KNIGHT;
        if !pieces.iter().any(|piece| is_knight(piece) || piece.movement == movement) {
            return Err(Error::invalid(
                format!("there is no knight here to move as a {movement}"),
                Remedy::KeepKnights.then(", or give each its `moves` under `[pieces]`"),
            ));
        }
        for piece in pieces.iter_mut().filter(|piece| is_knight(piece)) {
            piece.movement = movement;
        }
        Ok(())
    }
}
