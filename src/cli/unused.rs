//! Says which parts of a file a command leaves unused.

use itertools::Itertools;
use kgraph::{Content, Movement, Reading, Rules};

use super::ending::warn;

/// What a command takes from a file besides its board.
#[derive(Clone, Copy)]
pub enum Takes {
    /// Nothing: it is about one piece alone, on the empty board.
    Nothing,
    /// The rules, unless they are those of pieces that it leaves out.
    Rules,
    /// Nothing either, and it says nothing that depends on where that piece's like stand.
    Graph,
    /// The pieces, as they stand in another's way.
    Obstacles,
    /// The pieces that stand on the board.
    Pieces,
    /// The numbers on the squares.
    Numbers(Content),
}

impl Takes {
    pub fn content(self) -> Content {
        match self {
            Self::Nothing | Self::Rules | Self::Graph | Self::Obstacles => Content::Obstacles,
            Self::Pieces => Content::Pieces,
            Self::Numbers(content) => content,
        }
    }
}

/// `movement` is that of the command's one piece.
pub fn say(reading: &Reading, name: &str, takes: Takes, movement: Movement) {
    let setup = &reading.setup;
    let has_pieces = reading.parts.contains(&"start");
    let own_movements =
        setup.to_spec().pieces.into_iter().map(|piece| piece.movement).unique().collect_vec();
    let is_other = |&own: &Movement| own != movement && own != Movement::KNIGHT;
    let moves_otherwise = !has_pieces || own_movements.iter().any(is_other);

    let is_unused = |part: &str| match (takes, part) {
        (Takes::Rules, "rules") => has_pieces,
        (Takes::Obstacles, "goal" | "rules")
        | (Takes::Nothing | Takes::Rules | Takes::Numbers(_), _) => true,
        (Takes::Pieces | Takes::Obstacles, _) => !has_pieces,
        (Takes::Graph, "rules") => setup.rules() != Rules::default(),
        (Takes::Graph, _) => moves_otherwise,
    };
    let unused = reading.parts.iter().filter(|part| is_unused(part)).map(|part| match *part {
        "start" if reading.is_pasted => "the pieces",
        "start" => "the pieces in `start`",
        "goal" => "`goal`",
        "pieces" => "`[pieces]`",
        _ => "`[rules]`",
    });
    let unused = unused.collect::<Vec<_>>().join(", ");
    let scope = match takes {
        Takes::Obstacles => "one piece while the others stand still".into(),
        Takes::Rules => "the pieces that the flags give".into(),
        _ => format!("the {movement}'s move on the bare board"),
    };
    let movers = own_movements.iter().filter(|own| own.written() != "none");
    let flags =
        movers.filter(|&&own| own != movement).map(|own| format!("`--piece {}`", own.written()));
    let flags = flags.take(4).join(" or ");
    let advice = match takes {
        Takes::Nothing | Takes::Graph | Takes::Numbers(_) if !flags.is_empty() => {
            format!("; for another piece on this board, give {flags}")
        }
        _ => String::new(),
    };
    if !unused.is_empty() {
        warn(&format!(
            "this command ignores {unused} in {name}: its answer is for {scope}{advice}"
        ));
    }
}
