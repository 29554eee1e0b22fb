//! Draws a board as it was read, so that a user can see whether pasted input was understood.

use kgraph::front_end::amount;
use kgraph::{Board, Setup, Square};

/// A larger board would not fit a terminal.
const LONGEST_SIDE_SHOWN: usize = 26;

/// The lines of the board, with its pieces, the `numbers` of a tour, and `#` for each hole. A blank
/// line ends them. There are none if the board is too large to show.
pub fn as_read(setup: &Setup, numbers: &[(Square, usize)]) -> Vec<String> {
    let board = setup.board();
    if board.files().max(board.ranks()) > LONGEST_SIDE_SHOWN {
        return Vec::new();
    }
    // The grid is that of the full rectangle, so that the holes get a cell too.
    let Ok(frame) = Board::rectangle(board.files(), board.ranks()) else { return Vec::new() };
    let cell = |square: Square| {
        let number = numbers.iter().find(|&&(numbered, _)| numbered == square);
        if let Some(piece) = setup.piece_at(square) {
            piece.symbol.clone()
        } else if let Some((_, number)) = number {
            number.to_string()
        } else if board.contains(square) {
            ".".into()
        } else {
            "#".into()
        }
    };
    let heading = format!("The board as read, with {}:", amount(&board.square_count(), "squares"));
    [heading].into_iter().chain(frame.grid(cell)).chain([String::new()]).collect()
}
