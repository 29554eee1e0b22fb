//! What is particular to PGN, the format that chess programs write games in.

use super::naming::is_symbol;
use crate::puzzle::{Color, Piece, Setup};
use crate::read::{Mark, Problems, chess_letter, read_fen};

/// A tag such as `[Event "Guarini"]`.
pub(super) struct Tag<'t> {
    pub name: &'t str,
    pub value: &'t str,
    /// The number of bytes from its opening bracket to its closing one.
    pub length: usize,
}

/// The tag that `text` begins with, if it begins with one.
pub(super) fn tag(text: &str) -> Option<Tag<'_>> {
    let line = text.strip_prefix('[')?.lines().next()?;
    let (end, _) = line.match_indices("\"]").find(|&(end, _)| !line[..end].ends_with('\\'))?;
    let (name, value) = line[..end].split_once(" \"")?;
    let is_name = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    is_name.then_some(Tag { name, value, length: "[".len() + end + "\"]".len() })
}

/// Whether some line of `text` begins with a tag.
pub(super) fn has_tag(text: &str) -> bool {
    text.lines().any(|line| tag(line.trim_start()).is_some())
}

/// Refuses a `FEN` tag that is not the puzzle's start. Returns the side to move, if it gives one.
pub(super) fn check_start<'t>(
    problems: &mut Problems<'t>,
    value: &'t str,
    setup: &Setup,
) -> Option<Color> {
    let position = read_fen(problems, value)?;
    let differs = |mark: &&Mark<'_>| {
        !setup.piece_at(mark.square).is_some_and(|piece| could_stand_for(mark.symbol, piece))
    };
    let is_missing = |square: &&_| position.marks.iter().all(|mark| mark.square != **square);
    let square = position.marks.iter().find(differs).map(|mark| &mark.square);
    if let Some(&square) = square.or_else(|| setup.start.keys().find(is_missing)) {
        let own = setup.piece_at(square).map_or("no piece".into(), |piece| format!("the {piece}"));
        problems.add(
            &problems.span_of(value),
            format!("this FEN is not the puzzle's start, which has {own} on {square}"),
            "verify the game against its own puzzle, or correct the tag",
        );
    }
    position.side_to_move.map(|(color, _)| color)
}

/// Whether a FEN's letter fits the piece. Chess has no letter for a camel, so any letter of
/// the camel's colour fits it.
fn could_stand_for(letter: &str, piece: &Piece) -> bool {
    let color = if letter.starts_with(char::is_lowercase) { Color::Black } else { Color::White };
    let moves_alike = chess_letter(letter).is_some_and(|(movement, _)| movement == piece.movement);
    is_symbol(letter, piece)
        || piece.color.is_none_or(|own| own == color) && (moves_alike || piece.glyph().is_none())
}
