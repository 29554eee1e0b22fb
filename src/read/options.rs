//! What a reader may be told besides the text.

use crate::board::{Movement, Square, Wrap};

/// How to read a file or a pasted grid, and what to change in it.
///
/// ```
/// let mut options = kgraph::ReadOptions::default();
/// options.empty.push("o".into());
/// options.hole.push("X".into());
/// let reading = kgraph::Reading::new(b"o o X o\no o o o", &options)?;
/// assert_eq!(reading.setup.board().square_count(), 7);
/// # Ok::<(), kgraph::ReadError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// More symbols for an empty square. Each text is taken a character at a time, unless the grid
    /// has it whole as a cell. A space stands for a blank cell.
    pub empty: Vec<String>,
    /// More symbols for a hole, which is a cell with no square. They are given like `empty`.
    pub hole: Vec<String>,
    /// Squares to remove.
    pub holes: Vec<Square>,
    /// The sides to join, whatever the file says.
    pub wrap: Option<Wrap>,
    /// How the knights move instead. A board with no pieces gets that piece's graph.
    pub knights: Option<Movement>,
    /// What the symbols on the squares are.
    pub content: Content,
    /// Pieces for a board or a graph that has none, as a placement such as `W=a1,c1 B=a3,c3`.
    pub start: Option<String>,
    /// A goal in place of the file's: `swap`, a diagram, a FEN or a placement. The file's
    /// `[expect]` and `description` are then dropped, as they are about its own goal.
    pub goal: Option<String>,
    /// Whether pairs such as `3,4` in `start` and `goal` count from 0. Those in a file never do.
    #[doc(hidden)]
    pub zero_based: bool,
    /// The name of the file. One that ends in `.edges`, `.edgelist` or `.ncol` is an edge list.
    pub file_name: Option<String>,
    /// Whether the file is to be edited. Its pieces may then break its rules or not suit its goal.
    #[doc(hidden)]
    pub is_draft: bool,
}

/// What the symbols on a grid's squares are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// The pieces of a puzzle.
    #[default]
    Pieces,
    /// Pieces that stand still, among which there may be pawns.
    Obstacles,
    /// Numbers are steps of a tour, from 1, and each is given once.
    Clues,
    /// Numbers are the steps of a tour that is yet to be checked.
    Steps,
}

impl Content {
    pub(super) fn is_numbered(self) -> bool {
        matches!(self, Self::Clues | Self::Steps)
    }
}
