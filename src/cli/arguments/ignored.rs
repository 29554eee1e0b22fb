//! Warns when a command ignores a part of the file that it was given.
//!
//! For example, `kgraph tour bishops.toml` finds a knight's tour of the bare board. Without a
//! warning, a user could take the answer to be about the file's bishops, or to follow its rules.

use itertools::Itertools;
use kgraph::front_end::Stated;
use kgraph::{Content, Movement, Reading, Rules};

use crate::cli::messages::warn;

/// What a command uses of a file, besides its board.
#[derive(Clone, Copy)]
pub enum Uses {
    /// Nothing. The command is about one piece that is alone on the board.
    BareBoard,
    /// Only the move graph of one piece. Pieces that move in the same way need no warning, because
    /// they would not change the answer.
    MoveGraph,
    /// Only the rules, because the pieces come from flags. If the file has pieces of its own, the
    /// rules belong to those, and are ignored with them.
    Rules,
    /// The pieces, as obstacles that stand still. The goal and the rules are ignored.
    Obstacles,
    /// The pieces, with their goal and rules.
    Pieces,
    /// The numbers on the squares, as the clues or the steps of a tour.
    Numbers(Content),
}

impl Uses {
    /// What the reader should take the symbols on the squares for.
    pub fn content(self) -> Content {
        match self {
            Self::BareBoard | Self::MoveGraph | Self::Rules | Self::Obstacles => Content::Obstacles,
            Self::Pieces => Content::Pieces,
            Self::Numbers(content) => content,
        }
    }
}

/// Warns of the parts of the file called `name` that a command ignores, if there are any.
/// `movement` is that of the one piece that the command is about.
pub fn warn_of_ignored(reading: &Reading, name: &str, uses: Uses, movement: Movement) {
    let pieces = reading.setup.to_spec().pieces;
    let file_movements = pieces.iter().map(|piece| piece.movement).unique().collect_vec();
    let ignored = ignored_parts(reading, uses, movement, &file_movements);
    if ignored.is_empty() {
        return;
    }
    let subject = match uses {
        Uses::Obstacles => "one piece while the others stand still".into(),
        Uses::Rules => "the pieces that the flags give".into(),
        _ if reading.setup.board().is_graph() => "the graph alone".into(),
        _ => format!("the {movement}'s move on the bare board"),
    };
    let advice = match uses {
        Uses::BareBoard | Uses::MoveGraph | Uses::Numbers(_) => {
            advice_on_other_pieces(&file_movements, movement)
        }
        _ => String::new(),
    };
    let ignored = ignored.join(" and ");
    warn(&format!("{name}: this command ignores {ignored}. Its answer is for {subject}{advice}"));
}

/// The names of the parts that the file has and that deserve a warning.
fn ignored_parts(
    reading: &Reading,
    uses: Uses,
    movement: Movement,
    file_movements: &[Movement],
) -> Vec<&'static str> {
    let Stated { start, goal, pieces, rules } = reading.stated;
    // The file's knights count as the command's piece, because `--piece` replaces the knight.
    let is_other_piece = |&other: &Movement| other != movement && other != Movement::KNIGHT;
    let ignores_pieces = match uses {
        Uses::BareBoard | Uses::Rules | Uses::Numbers(_) => true,
        // On an empty board, `[pieces]` and `goal` have nothing to apply to.
        Uses::Pieces | Uses::Obstacles => !start,
        Uses::MoveGraph => !start || file_movements.iter().any(is_other_piece),
    };
    let ignores_goal = ignores_pieces || matches!(uses, Uses::Obstacles);
    let ignores_rules = match uses {
        Uses::BareBoard | Uses::Obstacles | Uses::Numbers(_) => true,
        Uses::Pieces => !start,
        Uses::Rules => start,
        Uses::MoveGraph => reading.setup.rules() != Rules::default(),
    };
    let names = [
        ((start || pieces) && ignores_pieces).then_some("the pieces"),
        (goal && ignores_goal).then_some("the goal"),
        (rules && ignores_rules).then_some("the rules"),
    ];
    names.into_iter().flatten().collect()
}

/// Says how to ask about the file's other moving pieces. It is empty if there are none.
fn advice_on_other_pieces(file_movements: &[Movement], movement: Movement) -> String {
    let others = file_movements.iter().filter(|&&other| other != movement);
    let words = others.map(|other| other.written()).filter(|word| word != "none");
    let flags = words.map(|word| format!("`--piece {word}`")).take(4).join(" or ");
    if flags.is_empty() {
        flags
    } else {
        format!("; for another piece on this board, give {flags}")
    }
}
