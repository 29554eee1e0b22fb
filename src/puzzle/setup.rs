//! A board with whatever stands on it.

use itertools::Itertools;

use super::{Kind, Meta, Metric, Occupancy, Piece, Rules};
use crate::board::{Board, Labels, MoveGraph, Movement, Square, square_list};
use crate::error::Error;

/// A board, any pieces on it, and the rules they move by: all of a file but its goal.
#[derive(Debug, Clone)]
pub struct Setup {
    pub(crate) title: Option<String>,
    pub(crate) description: Option<String>,
    pub(crate) source: Option<String>,
    pub(crate) meta: Option<Meta>,
    pub(crate) board: Board,
    /// The kinds of piece that are on the board. A [`Kind`] is an index into this list.
    pub(crate) pieces: Vec<Piece>,
    pub(crate) start: Occupancy,
    pub(crate) rules: Rules,
    /// How messages name the squares. With numbers, written moves may use the numbers too.
    pub(crate) labels: Labels,
    /// The movement that the move graph is made from if no piece on the board moves.
    pub(crate) bare_movement: Movement,
    /// The squares of the fixed pieces that were read as pawns. A route that avoids attacked
    /// squares treats them as attacking like pawns.
    pub(crate) pawns: Vec<Square>,
}

impl From<Board> for Setup {
    fn from(board: Board) -> Self {
        Self {
            title: None,
            description: None,
            source: None,
            meta: None,
            bare_movement: board.meaning_of(Movement::KNIGHT),
            board,
            pieces: Vec::new(),
            start: Occupancy::new(),
            rules: Rules::default(),
            labels: Labels::Names,
            pawns: Vec::new(),
        }
    }
}

impl Setup {
    /// The file's `title`.
    #[must_use]
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The file's `description`.
    #[must_use]
    pub fn description(&self) -> Option<&str> {
        self.description.as_deref()
    }

    /// The file's `source`: whom the puzzle is credited to.
    #[must_use]
    pub fn source(&self) -> Option<&str> {
        self.source.as_deref()
    }

    /// The file's `[meta]`.
    #[must_use]
    pub fn meta(&self) -> Option<&Meta> {
        self.meta.as_ref()
    }

    /// The board.
    #[must_use]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece that starts on `square`.
    #[must_use]
    pub fn piece_at(&self, square: Square) -> Option<&Piece> {
        self.start.get(&square).map(|&kind| self.piece(kind))
    }

    /// What the length of a solution counts.
    #[must_use]
    pub fn metric(&self) -> Metric {
        self.rules.metric
    }

    /// How moves are counted, and which are allowed.
    #[must_use]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The rules that differ from the usual ones, and any joined sides, each as a short phrase.
    #[must_use]
    pub fn special_rules(&self) -> Vec<String> {
        let rules = self.rules;
        let turns = rules.first.map_or("colours take turns".into(), |first| {
            format!("colours take turns, {first} first")
        });
        [
            (
                rules.metric == Metric::Plays,
                "consecutive moves of one piece count as one play".into(),
            ),
            (rules.alternate(), turns),
            (rules.no_attack, "no piece may attack the other colour".into()),
        ]
        .into_iter()
        .filter_map(|(holds, phrase)| holds.then_some(phrase))
        .chain(self.board.wrap().in_words().map(String::from))
        .collect()
    }

    /// The graph of the moves that any of the pieces has on the empty board. If no piece moves, it
    /// is a knight's graph. On a board that is a graph, it is that graph.
    ///
    /// # Errors
    /// As for [`Board::move_graph`].
    pub fn move_graph(&self) -> Result<MoveGraph, Error> {
        self.board.joint_move_graph(&self.movements())
    }

    /// What `square` is called: its name, or its number if the puzzle is labelled so.
    #[doc(hidden)]
    #[must_use]
    pub fn label(&self, square: Square) -> String {
        self.board.label(square, self.labels)
    }

    /// Names squares in a sentence.
    pub(crate) fn list(&self, squares: impl IntoIterator<Item = Square>) -> String {
        square_list(squares.into_iter().map(|square| self.label(square)))
    }

    /// The different movements of the pieces that move, or else only `bare_movement`.
    pub(crate) fn movements(&self) -> Vec<Movement> {
        let movements = self
            .pieces
            .iter()
            .map(|piece| piece.movement)
            .filter(|&movement| movement != Movement::FIXED);
        let movements = movements.unique().collect_vec();
        if movements.is_empty() { vec![self.bare_movement] } else { movements }
    }

    /// Whether another kind looks just like `piece`, so that only their symbols tell them apart.
    pub(crate) fn needs_label(&self, piece: &Piece) -> bool {
        self.pieces.iter().any(|other| other != piece && other.nature() == piece.nature())
    }

    /// Whether a picture writes the symbol of `piece` on it. That is needless if its shape and its
    /// colour tell what it is, as for a white knight, or on a graph with only `W` and `B`.
    pub(crate) fn shows_symbol(&self, piece: &Piece) -> bool {
        let is_colorless_token = |it: &Piece| it.movement == Movement::EDGE && it.color.is_none();
        self.needs_label(piece)
            || match piece.movement {
                Movement::FIXED => false,
                Movement::EDGE => self.pieces.iter().any(is_colorless_token),
                _ => piece.glyph().is_none(),
            }
    }

    /// A position as a list of each symbol's squares, such as `W=a,b B=f,g`.
    pub(crate) fn placement(&self, position: &Occupancy) -> String {
        let by_kind = position.iter().sorted_by_key(|&(_, kind)| kind);
        let symbols = by_kind.map(|(&square, &kind)| (square, self.piece(kind).symbol.as_str()));
        self.board.placement(symbols, self.labels)
    }

    /// A position on one line: as a diagram, or on a graph as its [`Self::placement`].
    pub(crate) fn diagram(&self, position: &Occupancy) -> String {
        if self.board.is_graph() {
            return self.placement(position);
        }
        let gap = Piece::cell_gap(&self.pieces);
        let text =
            |square: Square| position.get(&square).map_or(".", |&kind| &self.piece(kind).symbol);
        self.board.rows(gap, text).join("/")
    }

    pub(crate) fn piece(&self, kind: Kind) -> &Piece {
        &self.pieces[kind.0]
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> + Clone + use<> {
        (0..self.pieces.len()).map(Kind)
    }
}
