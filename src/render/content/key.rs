//! Says how pieces move. A piece with no shape of its own is drawn as a *token*, with its symbol.

use itertools::Itertools;

use crate::board::{Movement, square_list};
use crate::puzzle::{Color, Piece, Setup};

/// Any further ways of moving share the last line.
const MAX_LINES: usize = 4;

/// A line for each way of moving, such as "Key: W and B are wazirs, which step one square…".
/// The tokens on a graph need none, because they all move along its edges.
pub(super) fn key_to_tokens(setup: &Setup) -> Vec<String> {
    let tokens = setup.pieces.iter().filter(|piece| piece.glyph().is_none());
    let leapers = tokens.filter(|piece| !piece.movement.leaps().is_empty());
    let line = |movement: Movement| {
        let own = leapers.clone().filter(|piece| piece.movement == movement).collect_vec();
        let symbols = match own[..] {
            [one, other] => format!("{} and {}", one.symbol, other.symbol),
            _ => square_list(own.iter().map(|piece| &piece.symbol)),
        };
        format!("Key: {symbols} {}.", way_of_moving(movement, own.len()))
    };
    let mut lines = leapers.clone().map(|piece| piece.movement).unique().map(line).collect_vec();
    if lines.len() > MAX_LINES {
        let rest = lines.split_off(MAX_LINES - 1);
        lines.push(rest.join(" "));
    }
    lines
}

/// A sentence for each way of moving in any of the `setups`, for someone who does not know chess.
pub(crate) fn how_pieces_move<'a>(setups: impl Iterator<Item = &'a Setup>) -> Vec<String> {
    let pieces = setups.flat_map(|setup| &setup.pieces).collect_vec();
    let sentence = |movement: Movement| {
        let way = match movement {
            Movement::EDGE => return "On a graph, a piece moves along one line at a time.".into(),
            Movement::FIXED => return "A grey stone never moves.".into(),
            Movement::KNIGHT => "leaps two squares one way and one to the side, over anything",
            Movement::KING => "steps one square in any direction",
            Movement::ROOK => "slides along a row or a column, but not over a piece or a gap",
            Movement::BISHOP => "slides diagonally, but not over a piece or a gap",
            Movement::QUEEN => "slides straight or diagonally, but not over a piece or a gap",
            _ => {
                let own = pieces.iter().filter(|piece| piece.movement == movement);
                let symbols = own.map(|piece| &piece.symbol).unique().collect_vec();
                let way = way_of_moving(movement, symbols.len());
                return format!("{} {way}.", square_list(symbols));
            }
        };
        let glyph = Piece::new("", movement, Some(Color::Black)).glyph().unwrap_or(' ');
        format!("{glyph} A {movement} {way}.")
    };
    pieces.iter().map(|piece| piece.movement).unique().map(sentence).collect()
}

/// What to say of this `count` of tokens, such as "is a ferz, which steps one square diagonally".
fn way_of_moving(movement: Movement, count: usize) -> String {
    let (verb, way) = match movement.leaps()[..] {
        [(0, 1)] => ("step", "one square along a file or rank".into()),
        [(1, 1)] => ("step", "one square diagonally".into()),
        [(0, length)] => ("leap", format!("{length} squares along a file or rank")),
        [(short, long)] => ("leap", format!("{long} squares one way and {short} to the side")),
        ref leaps => {
            let mut leaps = leaps.iter().map(|(short, long)| format!("({short}, {long})"));
            ("leap", format!("by {} squares, in any direction", leaps.join(" or ")))
        }
    };
    let name = movement.written();
    match (Movement::names().contains(&name.as_str()), count) {
        (true, 1) => format!("is a {name}, which {verb}s {way}"),
        (true, _) if name.ends_with('z') => format!("are {name}es, which {verb} {way}"),
        (true, _) => format!("are {name}s, which {verb} {way}"),
        (false, 1) => format!("{verb}s {way}"),
        (false, _) => format!("{verb} {way}"),
    }
}
