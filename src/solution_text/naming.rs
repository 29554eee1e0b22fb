//! The ways that a written move can name its piece.

use crate::board::Movement;
use crate::puzzle::{Color, Piece};
use crate::terminal::harmless;

/// Each chessman with its letters and its two glyphs. The first letter is the English one. The
/// others are those of other languages, and the K that beginners write for a knight.
const LETTERS: [(Movement, &str, &str); 5] = [
    (Movement::KING, "K", "♔♚"),
    (Movement::QUEEN, "QD", "♕♛"),
    (Movement::ROOK, "RT", "♖♜"),
    (Movement::BISHOP, "BLFA", "♗♝"),
    (Movement::KNIGHT, "NSCPHJK", "♘♞"),
];

pub(super) fn is_glyph(word: &str) -> bool {
    word.chars().count() == 1 && LETTERS.iter().any(|(_, _, glyphs)| glyphs.contains(word))
}

/// Whether `word` is the piece's symbol, as the file has it or as a terminal is shown it.
pub(super) fn is_symbol(word: &str, piece: &Piece) -> bool {
    word == piece.symbol || !word.is_ascii() && word == harmless(&piece.symbol)
}

/// Whether `word` is the piece's symbol, English letter or glyph. This strict test is for short
/// moves such as `Nc2`, where the name decides which piece moves.
pub(super) fn names(word: &str, piece: &Piece) -> bool {
    let is_chessman = |&(movement, letters, glyphs): &(Movement, &str, &str)| {
        movement == piece.movement
            && (word == &letters[..1] || is_glyph(word) && glyphs.contains(word))
    };
    is_symbol(word, piece) || LETTERS.iter().any(is_chessman)
}

/// Whether `word` could be meant for the piece at all. This loose test is for moves such as
/// `knight d4-c2`, where the squares decide which piece moves, and the name is only checked.
pub(super) fn suits(word: &str, piece: &Piece) -> bool {
    let movement = piece.movement.to_string();
    let letters = LETTERS.iter().find(|(known, ..)| *known == piece.movement);
    let letters = letters.map_or_else(|| format!("N{}", &movement[..1]), |known| known.1.into());
    let color = piece.color.map(|color| if color == Color::White { "W" } else { "B" });
    let is_initial =
        |letters: &str| word.len() == 1 && letters.to_uppercase().contains(&word.to_uppercase());
    let descriptions = [
        Some(movement),
        Some(piece.name()),
        Some(piece.to_string()),
        piece.color.map(|color| color.to_string()),
    ];
    names(word, piece)
        || is_initial(&letters)
        || color.is_some_and(is_initial)
        || descriptions.iter().flatten().any(|words| words.eq_ignore_ascii_case(word))
}

/// The length of the `White`, `knight` or `black knight` that `text` begins with.
pub(super) fn description_length(text: &str) -> Option<usize> {
    let word_among = |text: &str, words: &[&str]| {
        let length = text.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(text.len());
        words.iter().any(|word| word.eq_ignore_ascii_case(&text[..length])).then_some(length)
    };
    let Some(color) = word_among(text, &["white", "black"]) else {
        return word_among(text, &Movement::names());
    };
    let sort =
        text[color..].strip_prefix(' ').and_then(|rest| word_among(rest, &Movement::names()));
    Some(color + sort.map_or(0, |sort| 1 + sort))
}
