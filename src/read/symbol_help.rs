//! The help for a symbol whose meaning is unknown or in doubt.

use super::built_in::{Nature, chess_letter};
use crate::board::Movement;
use crate::error::{quoted, shortened};
use crate::puzzle::Color::{Black, White};
use crate::remedy::{Help, Remedy};

/// Says how to make `symbol` an empty square.
pub(super) fn name_empty(symbol: &str) -> Remedy {
    Remedy::NameEmptySymbol(shortened(symbol))
}

fn name_hole(symbol: &str) -> Remedy {
    Remedy::NameHoleSymbol(shortened(symbol))
}

/// Says how to make `symbol` an empty square, and how to make it a hole.
pub(super) fn name_either(symbol: &str) -> Help {
    name_empty(symbol).then(", or ").then(name_hole(symbol))
}

/// The line under `[pieces]` that would give `symbol` this meaning.
pub(super) fn declaration(symbol: &str, (movement, color): Nature) -> String {
    let is_bare_key = symbol.chars().all(|letter| letter.is_ascii_alphanumeric());
    let key = quoted(symbol).replace('`', if is_bare_key { "" } else { "\"" });
    let color = color.map(|color| format!(", color = \"{color}\"")).unwrap_or_default();
    let moves = movement.written();
    format!("`{key} = {{ moves = \"{moves}\"{color} }}`")
}

/// Guesses what a symbol that is neither built in nor declared was meant for, and says how to get
/// that.
pub(super) fn help_for_unknown(symbol: &str) -> Help {
    let is_one_of = |symbols: &str| symbol.chars().all(|letter| symbols.contains(letter));
    let or_declare =
        |nature: Nature| format!("or under `[pieces]` add {}", declaration(symbol, nature));
    if symbol == "?" {
        "`?` belongs in a goal; write `.` for an empty square".into()
    } else if is_one_of("♙♟Pp") {
        let color = if is_one_of("♟p") { Black } else { White };
        Help::from(
            "pawns are not supported, as their moves cannot be taken back; for one that only \
             stands in the way, write `#`, ",
        )
        .then(or_declare((Movement::FIXED, Some(color))))
    } else if is_one_of("|+=│─┌┐└┘├┤┬┴┼║═╔╗╚╝") || symbol.len() > 1 && is_one_of("-+|")
    {
        "this looks like a line of the grid: leave the lines out, and keep only the cells".into()
    } else if is_one_of("-_·•oO□◻⬜–—,") {
        Help::from("if this is an empty square, write `.` for it, or ").then(name_empty(symbol))
    } else if is_one_of("xX*@■◼⬛█▓▒░×✗") {
        Help::from("if the board has a hole here, write `#` for it, or ")
            .then(name_hole(symbol))
            .then(format!("; {} for an obstacle", or_declare((Movement::FIXED, None))))
    } else if let Some(nature @ (movement, _)) = chess_letter(symbol) {
        Help::from(format!(
            "if this is a {movement}, use a chess symbol like ♔ or ♜, use a FEN, {}; if it only \
             marks a square, ",
            or_declare(nature)
        ))
        .then(name_empty(symbol))
    } else {
        Help::from("use `W` and `B` for knights, `.` for empty and `#` for a hole; or ")
            .then(name_either(symbol))
            .then(format!("; {}", or_declare((Movement::KNIGHT, Some(White)))))
    }
}
