//! The symbols that mean a piece without being declared.

use itertools::Itertools;

use crate::board::Movement;
use crate::puzzle::Color::{self, Black, White};
use crate::puzzle::Piece;

/// What a symbol means: how the piece moves, and its colour if it has one.
pub(crate) type Nature = (Movement, Option<Color>);

/// Looks `symbol` up among the symbols of the `white` and the `black` chessmen, which are given in
/// the order of [`Movement::CHESSMEN`].
fn chessman(symbol: &str, white: &str, black: &str) -> Option<Nature> {
    let letter = symbol.chars().exactly_one().ok()?;
    [(white, White), (black, Black)].into_iter().find_map(|(letters, color)| {
        Some((Movement::CHESSMEN[letters.chars().position(|known| known == letter)?], Some(color)))
    })
}

/// What `symbol` means in a FEN.
pub(crate) fn chess_letter(symbol: &str) -> Option<Nature> {
    chessman(symbol, "KQRBN", "kqrbn")
}

/// What `symbol` means, if it is built in. `B` is a black knight, unless the text uses
/// `chess_letters`, in which it is a white bishop. A number is a knight with that label.
pub(super) fn built_in(symbol: &str, chess_letters: bool) -> Option<Nature> {
    if chess_letters && let Some(nature) = chess_letter(symbol) {
        return Some(nature);
    }
    match symbol {
        "W" | "w" | "N" | "WN" | "wN" | "wn" | "○" | "◯" | "⚪" => {
            Some((Movement::KNIGHT, Some(White)))
        }
        "B" | "b" | "n" | "BN" | "bN" | "bn" | "●" | "⬤" | "⚫" => {
            Some((Movement::KNIGHT, Some(Black)))
        }
        _ if is_number(symbol) && symbol.len() <= Piece::LONGEST_SYMBOL => {
            Some((Movement::KNIGHT, None))
        }
        _ => chessman(symbol, "♔♕♖♗♘", "♚♛♜♝♞"),
    }
}

pub(super) fn is_built_in(symbol: &str) -> bool {
    built_in(symbol, false).is_some()
}

/// Whether `symbol` is a white or a black disc, like a stone in the game of Go.
pub(super) fn is_stone(symbol: &str) -> bool {
    ["○", "◯", "⚪", "●", "⬤", "⚫"].contains(&symbol)
}

pub(crate) fn is_number(symbol: &str) -> bool {
    !symbol.is_empty() && symbol.bytes().all(|byte| byte.is_ascii_digit())
}
