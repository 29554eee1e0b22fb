//! The JSON of a certificate, as it is read. Nothing in it has been checked yet.

use std::num::NonZeroU32;

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    pub format: u32,
    pub puzzle: Statement,
    /// The claim is either a `length` with the `moves` of a solution, or `impossible`.
    pub length: Option<u32>,
    pub moves: Option<Vec<Move>>,
    #[serde(default)]
    pub impossible: bool,
    pub evidence: Evidence,
}

/// The puzzle that the claim is about. Squares are given by their names, such as `c2`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Statement {
    pub title: Option<String>,
    /// In format 1, the squares of a grid.
    pub squares: Option<Vec<String>>,
    /// In format 2, the vertices of a graph.
    pub vertices: Option<Vec<String>>,
    /// In format 2, the two ends of each edge.
    pub edges: Option<Vec<[String; 2]>>,
    /// The number of files and the number of ranks, each only if the board wraps round that way.
    #[serde(default)]
    pub wrap: [Option<NonZeroU32>; 2],
    pub armies: Vec<Army>,
    /// The squares that must end empty.
    pub empty: Vec<String>,
    /// Whether it is forbidden for a piece to attack one of the other colour.
    pub no_attack: bool,
}

impl Statement {
    /// The names of the squares or vertices.
    pub fn names(&self) -> &[String] {
        self.squares.as_ref().or(self.vertices.as_ref()).map_or(&[], |names| names)
    }
}

/// Pieces that the goal does not tell apart.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Army {
    pub symbols: Vec<String>,
    pub color: Option<Color>,
    /// In format 1, the two legs of each leap: `[1, 2]` for a knight. A fixed piece has none.
    pub leaps: Option<Vec<[u32; 2]>>,
    /// In format 2, whether the pieces never move. Otherwise they move along the edges.
    pub fixed: Option<bool>,
    pub start: Vec<String>,
    /// The squares that the army must fill. They may be fewer than its pieces.
    pub goal: Vec<String>,
}

impl Army {
    pub fn is_fixed(&self) -> bool {
        self.fixed == Some(true) || self.leaps.as_ref().is_some_and(Vec::is_empty)
    }
}

#[derive(Debug, Deserialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    White,
    Black,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub piece: String,
    pub from: String,
    pub to: String,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub struct Evidence {
    /// For each army, the price of each square. These prices fall on the way to the goal.
    pub prices: Vec<Vec<i32>>,
    /// Prices that fall on the way back to the start.
    pub prices_back: Vec<Vec<i32>>,
    pub abstractions: Vec<StatedAbstraction>,
    pub groups: Vec<StatedGroup>,
    /// For each depth from 0, the positions that are listed at that many moves from the start.
    pub from_start: Vec<Vec<String>>,
    /// The positions that are listed at each depth from the goal.
    pub from_goal: Vec<Vec<String>>,
    /// Whether the claim rests on the parity argument of the 15 puzzle.
    pub permutation_parity: bool,
}

/// Pieces that are said to need this many `moves`, even with no other piece on the board.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatedGroup {
    /// Indices into the puzzle's armies, each of which has one piece.
    pub armies: Vec<usize>,
    pub moves: u32,
}

/// What defines an abstraction. All edges that are not listed here are contracted.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatedAbstraction {
    /// A move along one of these edges costs 1.
    pub counted: Vec<[String; 2]>,
    /// A move along one of these edges costs nothing.
    pub free: Vec<[String; 2]>,
    /// A number for each army. Armies with the same number are not told apart.
    pub sorts: Vec<u8>,
}
