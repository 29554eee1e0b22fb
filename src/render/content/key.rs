//! The key to the pieces that have no shape of their own, and are drawn as tokens.

use itertools::Itertools;

use crate::board::{Movement, square_list};
use crate::puzzle::Setup;

/// Any further ways of moving share the last line.
const MAX_LINES: usize = 4;

/// A line for each way of moving, such as "Key: the tokens C, c are camels, which leap (1, 3).".
/// The tokens on a graph need none, because they all move along its edges.
pub(super) fn key_to_tokens(setup: &Setup) -> Vec<String> {
    let tokens = setup.pieces.iter().filter(|piece| piece.glyph().is_none());
    let leapers = tokens.filter(|piece| !piece.movement.leaps().is_empty());
    let line = |movement: Movement| {
        let own = leapers.clone().filter(|piece| piece.movement == movement).collect_vec();
        let symbols = square_list(own.iter().map(|piece| &piece.symbol));
        let subject = if own.len() == 1 { "the token" } else { "each of the tokens" };
        format!("Key: {subject} {symbols} {}.", way_of_moving(movement))
    };
    let mut lines = leapers.clone().map(|piece| piece.movement).unique().map(line).collect_vec();
    if lines.len() > MAX_LINES {
        let rest = lines.split_off(MAX_LINES - 1);
        lines.push(rest.join(" "));
    }
    lines
}

/// Such as "is a wazir, and steps one square along a file or rank".
fn way_of_moving(movement: Movement) -> String {
    let action = match movement.leaps()[..] {
        [(0, 1)] => "steps one square along a file or rank".into(),
        [(1, 1)] => "steps one square diagonally".into(),
        [(0, length)] => format!("leaps {length} squares along a file or rank"),
        [(short, long)] => format!("leaps {long} squares one way and {short} to the side"),
        ref leaps => {
            let mut leaps = leaps.iter().map(|(short, long)| format!("({short}, {long})"));
            format!("has the leaps {}, in files and ranks", leaps.join(", "))
        }
    };
    let has_name = Movement::names().contains(&movement.written().as_str());
    if has_name { format!("is a {movement}, and {action}") } else { action }
}
