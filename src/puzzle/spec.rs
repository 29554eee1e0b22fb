//! A puzzle as plain data, and the checks that make a [`Puzzle`] of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Expectation, Goal, Kind, Meta, Occupancy, Piece, Puzzle, Rules, Setup};
use crate::board::{Board, Labels, Square, Terms};
use crate::error::{Error, quoted};
use crate::remedy::{Help, Remedy};

/// A puzzle as plain data, which may be invalid until [`Puzzle::new`] has checked it.
///
/// ```
/// use kgraph::{Color, Movement, Piece, Puzzle, Spec};
/// let mut spec = Spec::new("3x3".parse()?);
/// spec.place(Piece::new("W", Movement::KNIGHT, Some(Color::White)), ["a1".parse()?]);
/// spec.place(Piece::new("B", Movement::KNIGHT, Some(Color::Black)), ["c3".parse()?]);
/// assert_eq!(Puzzle::new(&spec)?.start().to_string(), "..B/.../W..");
/// # Ok::<(), kgraph::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Spec {
    /// The puzzle's name.
    pub title: Option<String>,
    /// What the solver is asked to do.
    pub description: Option<String>,
    /// Whom the puzzle is credited to.
    pub source: Option<String>,
    /// The squares, or the graph.
    pub board: Board,
    /// What each symbol means.
    pub pieces: Vec<Piece>,
    /// The symbol on each occupied square.
    pub start: BTreeMap<Square, String>,
    /// The symbol that a square must end with, or `None` if it must end empty. A square that is not
    /// listed accepts anything. If there is no map at all, the goal is to swap the colours.
    pub goal: Option<BTreeMap<Square, Option<String>>>,
    /// How moves are counted, and which are allowed.
    #[serde(default)]
    pub rules: Rules,
    /// The known answer.
    pub expect: Option<Expectation>,
    /// The author's own data, from `[meta]`.
    pub meta: Option<Meta>,
}

/// What is wrong with a spec, and in which part. The error may name a square.
pub(crate) struct Flaw {
    pub part: Part,
    pub error: Error,
}

/// A part of a spec. It tells the reader of a file which key an error should point to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Board,
    Start,
    Goal,
}

impl Spec {
    /// A board with nothing on it yet.
    #[must_use]
    pub fn new(board: Board) -> Self {
        Self {
            title: None,
            description: None,
            source: None,
            board,
            pieces: Vec::new(),
            start: BTreeMap::new(),
            goal: None,
            rules: Rules::default(),
            expect: None,
            meta: None,
        }
    }

    /// Starts `piece` on each of `squares`, in place of whatever stood there.
    pub fn place(&mut self, piece: Piece, squares: impl IntoIterator<Item = Square>) {
        self.start.extend(squares.into_iter().map(|square| (square, piece.symbol.clone())));
        if !self.pieces.contains(&piece) {
            self.pieces.push(piece);
        }
    }

    /// Checks everything but the goal.
    pub(crate) fn setup(&self) -> Result<Setup, Vec<Flaw>> {
        let flaw = |part: Part| move |error: Error| Flaw { part, error };
        self.board.check_not_empty().map_err(|error| vec![flaw(Part::Board)(error)])?;
        let pieces = self.kinds().map_err(|error| vec![flaw(Part::Start)(error)])?;
        for piece in &pieces {
            self.board
                .check_movement(piece.movement)
                .map_err(|error| vec![flaw(Part::Board)(error)])?;
        }
        let mut start = Occupancy::new();
        let mut errors = Vec::new();
        for (&square, symbol) in &self.start {
            match kind_of(&self.board, &pieces, symbol, square) {
                Ok(kind) => drop(start.insert(square, kind)),
                Err(error) => errors.push(error),
            }
        }
        let setup = Setup {
            title: self.title.clone(),
            description: self.description.clone(),
            source: self.source.clone(),
            meta: self.meta.clone(),
            pieces,
            start,
            rules: self.rules.normalised(),
            ..self.board.clone().into()
        };
        if errors.is_empty() {
            errors.extend(setup.colorless_mover());
            errors.extend(setup.attack_at_the_start());
        }
        if errors.is_empty() {
            Ok(setup)
        } else {
            Err(errors.into_iter().map(flaw(Part::Start)).collect())
        }
    }

    /// Checks the kinds of piece, and returns those that are on the board: first the white ones,
    /// then the black ones, and then those with no colour.
    fn kinds(&self) -> Result<Vec<Piece>, Error> {
        let used = self.start.values().counts();
        if self.start.len() > Puzzle::MAX_PIECES || used.len() > Puzzle::MAX_KINDS {
            let message =
                format!("{} pieces of {} kinds are too many", self.start.len(), used.len());
            return Err(Error::too_large(message, "a puzzle may have 1,000 pieces of 250 kinds"));
        }
        if !self.start.is_empty() {
            let purpose = format!("a {} with pieces", self.board.terms().board);
            self.board.check_size(Puzzle::MAX_SQUARES, &purpose)?;
            self.board.check_edges_for_pieces()?;
        }
        if let Some(symbol) = self.pieces.iter().map(|piece| &piece.symbol).duplicates().next() {
            let message = format!("{} stands for two kinds of piece", quoted(symbol));
            return Err(Error::invalid(message, "give each kind a symbol of its own"));
        }
        self.pieces.iter().try_for_each(|piece| Piece::check_symbol(&piece.symbol))?;
        let pieces = self.pieces.iter().filter(|piece| used.contains_key(&piece.symbol));
        let pieces = pieces.map(|piece| Piece {
            movement: self.board.meaning_of(piece.movement),
            ..piece.clone()
        });
        let order = |piece: &Piece| {
            (piece.color.is_none(), piece.color, piece.symbol.len(), piece.symbol.clone())
        };
        Ok(pieces.sorted_by_key(order).collect())
    }

    /// Checks the goal, and adds it to the `setup` that [`Self::setup`] has made from this spec.
    pub(crate) fn puzzle(&self, setup: Setup) -> Result<Puzzle, Flaw> {
        if setup.start.is_empty() {
            let Terms { board, .. } = setup.board.terms();
            let help = Remedy::PlacePieces(setup.example_of_placement());
            let error = Error::invalid(format!("this {board} has no pieces"), help);
            return Err(Flaw { part: Part::Start, error });
        }
        let want = |(&square, symbol): (&Square, &Option<String>)| {
            setup.board.require(square)?;
            let kind =
                symbol.as_ref().map(|symbol| kind_of(&setup.board, &setup.pieces, symbol, square));
            Ok((square, kind.transpose()?))
        };
        let goal = match &self.goal {
            Some(wanted) => wanted
                .iter()
                .map(want)
                .collect::<Result<_, _>>()
                .and_then(|wanted| Goal::new(&setup, wanted)),
            None => Goal::swap(&setup),
        };
        let goal = goal.map_err(|error| Flaw { part: Part::Goal, error })?;
        Ok(Puzzle { setup: Arc::new(setup), goal: Arc::new(goal), expectation: self.expect })
    }
}

/// The kind that `symbol` stands for. An error points to the `square` that the symbol is on.
fn kind_of(board: &Board, pieces: &[Piece], symbol: &str, square: Square) -> Result<Kind, Error> {
    board.require(square)?;
    pieces.iter().position(|piece| piece.symbol == symbol).map(Kind).ok_or_else(|| {
        let message =
            format!("{} on {} is no piece of the start", quoted(symbol), board.written(square));
        Error::invalid(message, Remedy::AddToStart).at_square(square)
    })
}

impl Setup {
    /// Checks all of a spec but its goal.
    ///
    /// # Errors
    /// With the first thing that is wrong with it.
    pub fn new(spec: &Spec) -> Result<Self, Error> {
        spec.setup().map_err(|mut flaws| flaws.swap_remove(0).error)
    }

    /// The board, the pieces and the rules as plain data. Its goal is the default, a swap.
    #[must_use]
    pub fn to_spec(&self) -> Spec {
        let start =
            self.start.iter().map(|(&square, &kind)| (square, self.piece(kind).symbol.clone()));
        Spec {
            title: self.title.clone(),
            description: self.description.clone(),
            source: self.source.clone(),
            meta: self.meta.clone(),
            pieces: self.pieces.clone(),
            start: start.collect(),
            rules: self.rules,
            ..Spec::new(self.board.clone())
        }
    }

    /// A placement of two pieces on this board, such as `W=a3 B=c1`, to show in help.
    pub(crate) fn example_of_placement(&self) -> String {
        let ends = [self.board.squares().next(), self.board.squares().skip(1).last()];
        self.board.placement(ends.into_iter().flatten().zip(["W", "B"]), Labels::Names)
    }

    /// An error for the first piece that could move, but would never have its turn.
    fn colorless_mover(&self) -> Option<Error> {
        self.start.iter().find_map(|(&square, &kind)| {
            self.rules.check_color(self.piece(kind)).err().map(|error| error.at_square(square))
        })
    }

    fn attack_at_the_start(&self) -> Option<Error> {
        if !self.rules.no_attack {
            return None;
        }
        let (square, attack) = self.attack(&self.start)?;
        let message = format!("attacks are not allowed, but at the start {attack}");
        let help = Help::from("move one of the two, or ").then(Remedy::AllowAttacks);
        Some(Error::invalid(message, help).at_square(square))
    }
}

impl Puzzle {
    /// Checks a spec.
    ///
    /// # Errors
    /// With the first thing that is wrong with it.
    pub fn new(spec: &Spec) -> Result<Self, Error> {
        spec.puzzle(Setup::new(spec)?).map_err(|flaw| flaw.error)
    }

    /// The puzzle as plain data.
    ///
    /// A puzzle that begins midway through a swap, from
    /// [`Position::to_puzzle`](super::Position::to_puzzle), needs its goal written out. A written
    /// goal names one symbol for each square, so pieces that the swap does not tell apart then get
    /// the same symbol.
    #[must_use]
    pub fn to_spec(&self) -> Spec {
        let setup = &*self.setup;
        let goal = &*self.goal;
        let is_swap = Goal::swap(setup).is_ok_and(|swap| swap == *goal);
        let placed = goal.placed().into_values().map(|kind| goal.alike[kind.0]).collect_vec();
        let symbol = |kind: Kind| {
            let first_alike = goal.alike[kind.0];
            let is_merged = !is_swap && placed.contains(&first_alike);
            setup.piece(if is_merged { first_alike } else { kind }).symbol.clone()
        };
        let start: BTreeMap<Square, String> =
            setup.start.iter().map(|(&square, &kind)| (square, symbol(kind))).collect();
        let wanted = goal.wanted.iter().map(|(&square, kind)| (square, kind.map(symbol)));
        Spec {
            pieces: setup
                .pieces
                .iter()
                .filter(|piece| start.values().contains(&piece.symbol))
                .cloned()
                .collect(),
            goal: (!is_swap).then(|| wanted.collect()),
            start,
            expect: self.expectation,
            ..setup.to_spec()
        }
    }
}
