//! Makes the pieces of the two armies, and gives each kind a symbol.

use itertools::Itertools;

use crate::board::Movement;
use crate::puzzle::{Color, Piece};

/// The pieces of the white army and of the black one, which move in these ways.
///
/// If all move as `usual` they are `W` and `B`. Otherwise a piece of chess has its glyph, because
/// `B` could be taken for a bishop. Any other piece has a letter: a capital if it is white.
pub(super) fn armies(white: &[Movement], black: &[Movement], usual: Movement) -> [Vec<Piece>; 2] {
    let movements = white.iter().chain(black).copied().unique().collect_vec();
    let mut letters: Vec<char> = Vec::new();
    for movement in &movements {
        // `W`, `B` and `N` are built-in knights, and `H` is the hero.
        let choices = movement.written().to_uppercase() + "ACDEFGIJLMOSTUVXYZKPQR";
        let is_free =
            |it: &char| it.is_alphabetic() && !"WBNH".contains(*it) && !letters.contains(it);
        letters.push(choices.chars().find(is_free).unwrap_or('?'));
    }
    let piece = |movement: Movement, color: Color| {
        let mut piece = Piece::new("", movement, Some(color));
        let letter = letters[movements.iter().position(|&it| it == movement).unwrap_or(0)];
        let symbol = match color {
            Color::White if movements == [usual] => 'W',
            Color::Black if movements == [usual] => 'B',
            Color::White => piece.glyph().unwrap_or(letter),
            Color::Black => piece.glyph().unwrap_or(letter.to_ascii_lowercase()),
        };
        piece.symbol.push(symbol);
        piece
    };
    // Both armies are put in the same order, so that the pieces of a swap pair up.
    let army = |own: &[Movement], color: Color| {
        let in_order =
            own.iter().sorted_by_key(|&it| movements.iter().position(|other| other == it));
        in_order.map(|&movement| piece(movement, color)).collect()
    };
    [army(white, Color::White), army(black, Color::Black)]
}
