//! The puzzle as a certificate states it. Every square, leap and target is spelled out, so that the
//! referee needs to know nothing about puzzle files or the names of pieces.
//!
//! The *model* is the puzzle compiled for search. An *army* is a set of pieces that the search does
//! not tell apart. The *referee* is the separate program that checks certificates.

use itertools::Itertools;
use serde::Serialize;

use crate::board::{Board, Movement, Square};
use crate::error::Error;
use crate::puzzle::{Color, Kind, Metric, Occupancy, Puzzle, Rules, Setup, Turns};
use crate::remedy::Remedy;
use crate::search::model::Model;

#[derive(Debug, Clone, Serialize)]
pub(super) struct Statement {
    title: Option<String>,
    #[serde(flatten)]
    board: StatedBoard,
    /// First the model's armies, and then the fixed pieces that the model has turned into holes.
    pub armies: Vec<StatedArmy>,
    /// The squares that must end empty.
    empty: Vec<Square>,
    no_attack: bool,
}

#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
enum StatedBoard {
    Grid {
        squares: Vec<Square>,
        /// On a wrapped board: the number of files and of ranks, each only if it wraps round.
        #[serde(skip_serializing_if = "Option::is_none")]
        wrap: Option<[Option<i64>; 2]>,
    },
    Graph {
        vertices: Vec<Square>,
        edges: Vec<[Square; 2]>,
    },
}

/// How an army moves: on a grid by its leaps, and on a graph along the edges unless it is fixed.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "lowercase")]
enum StatedMovement {
    Leaps(Vec<(u32, u32)>),
    Fixed(bool),
}

impl StatedBoard {
    fn new(board: &Board) -> Self {
        let squares = board.squares().collect_vec();
        if !board.is_graph() {
            return Self::Grid {
                squares,
                wrap: board.is_wrapped().then(|| board.circumferences()),
            };
        }
        let edges = board.joint_edges(&[Movement::EDGE]);
        let edges = edges.map(|(one, other)| [squares[one], squares[other]]).collect();
        Self::Graph { vertices: squares, edges }
    }
}

#[derive(Debug, Clone, Serialize)]
pub(super) struct StatedArmy {
    symbols: Vec<String>,
    color: Option<Color>,
    #[serde(flatten)]
    movement: StatedMovement,
    pub start: Vec<Square>,
    goal: Vec<Square>,
}

/// Refuses a puzzle with pieces or rules that the referee does not know.
pub(crate) fn check_rules(setup: &Setup) -> Result<(), Error> {
    let Rules { metric, turns, first: _, no_attack: _ } = setup.rules;
    let unknown = [
        (setup.pieces.iter().any(|piece| piece.movement.slides()), "sliding pieces"),
        (turns != Turns::Any, "alternating turns"),
        (metric != Metric::Moves, "the `plays` metric"),
    ];
    match unknown.into_iter().find(|(is_used, _)| *is_used) {
        Some((_, rule)) => Err(Error::invalid(
            format!("there are no certificates for {rule}"),
            Remedy::OmitCertificate
                .then(": the referee knows only leapers and kings, and no rule but `no_attack`"),
        )),
        None => Ok(()),
    }
}

impl Statement {
    pub fn new(puzzle: &Puzzle, model: &Model) -> Self {
        let (setup, goal) = (&puzzle.setup, &puzzle.goal);
        // An army is known by the first of its kinds, its leader.
        let leader_of = |kind: Kind| goal.alike[kind.0];
        let army = |leader: Kind| {
            let piece = setup.piece(leader);
            let kinds = setup.kinds().filter(|&kind| leader_of(kind) == leader);
            let squares = |pieces: &Occupancy| {
                pieces
                    .iter()
                    .filter(|(_, kind)| leader_of(**kind) == leader)
                    .map(|(&square, _)| square)
                    .collect()
            };

            StatedArmy {
                symbols: kinds.map(|kind| setup.piece(kind).symbol.clone()).collect(),
                color: piece.color,
                movement: if setup.board.is_graph() {
                    StatedMovement::Fixed(piece.movement == Movement::FIXED)
                } else {
                    StatedMovement::Leaps(piece.movement.leaps())
                },
                start: squares(&setup.start),
                goal: squares(&goal.placed()),
            }
        };
        let leaders = model.armies.iter().map(|army| army.kind).chain(setup.kinds().map(leader_of));
        Self {
            title: setup.title.clone(),
            board: StatedBoard::new(&setup.board),
            armies: leaders.unique().map(army).collect(),
            empty: goal
                .wanted
                .iter()
                .filter(|(_, kind)| kind.is_none())
                .map(|(&square, _)| square)
                .collect(),
            no_attack: setup.rules.no_attack,
        }
    }

    /// The squares or vertices, in the order that positions and prices follow.
    pub fn squares(&self) -> &[Square] {
        match &self.board {
            StatedBoard::Grid { squares, .. } | StatedBoard::Graph { vertices: squares, .. } => {
                squares
            }
        }
    }

    /// Whether the goal places every piece, so that it is a single position.
    pub fn has_one_goal(&self) -> bool {
        self.armies.iter().all(|army| army.goal.len() == army.start.len())
    }
}
