//! A puzzle as JSON, for a program that has no reader of puzzle files.

use serde_json::{Map, Value, json};

use crate::puzzle::{Puzzle, Want};

/// Everything that a game needs in order to pose `puzzle`. Squares have the names that moves have,
/// and even the goal of a swap is given square by square.
#[must_use]
pub fn puzzle_data(puzzle: &Puzzle) -> Value {
    let setup = puzzle.setup();
    let board = setup.board();
    let mut start = Map::new();
    let mut goal = Map::new();
    for square in board.squares() {
        if let Some(piece) = setup.piece_at(square) {
            start.insert(board.name(square), json!(piece.symbol));
        }
        match puzzle.want(square) {
            Want::Piece(piece) => goal.insert(board.name(square), json!(piece.symbol)),
            Want::Empty => goal.insert(board.name(square), Value::Null),
            Want::Anything => None,
        };
    }
    json!({
        "title": setup.title,
        "description": setup.description,
        "source": setup.source,
        "board": board,
        "squares": board.squares().map(|square| board.name(square)).collect::<Vec<_>>(),
        "diagram": puzzle.start().to_string(),
        "pieces": setup.pieces,
        "start": start,
        "goal": goal,
        "rules": setup.rules,
        "toml": puzzle.to_toml(),
    })
}
