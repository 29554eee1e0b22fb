//! The puzzle as a certificate states it, with nothing left to look up.

use itertools::Itertools;
use serde::Serialize;

use crate::board::Square;
use crate::error::Error;
use crate::puzzle::{Color, Kind, Metric, Occupancy, Puzzle, Rules, Setup, Turns};
use crate::remedy::Remedy;
use crate::search::model::Model;

#[derive(Debug, Clone, Serialize)]
pub(super) struct Statement {
    title: Option<String>,
    pub squares: Vec<Square>,
    /// How many files and ranks it is round a wrapped board.
    #[serde(skip_serializing_if = "Option::is_none")]
    wrap: Option<[Option<i64>; 2]>,
    /// The model's armies, and then the pieces that it takes for holes.
    pub armies: Vec<Army>,
    empty: Vec<Square>,
    no_attack: bool,
}

#[derive(Debug, Clone, Serialize)]
pub(super) struct Army {
    symbols: Vec<String>,
    color: Option<Color>,
    leaps: Vec<(u32, u32)>,
    pub start: Vec<Square>,
    goal: Vec<Square>,
}

/// Refuses what the referee knows nothing of.
pub(super) fn check_rules(setup: &Setup) -> Result<(), Error> {
    let Rules { metric, turns, first: _, no_attack: _ } = setup.rules;
    let unknown = [
        (setup.pieces.iter().any(|piece| piece.movement.slides()), "sliding pieces"),
        (turns != Turns::Any, "alternating turns"),
        (metric != Metric::Moves, "the `plays` metric"),
    ];
    match unknown.into_iter().find(|(is_used, _)| *is_used) {
        Some((_, rule)) => Err(Error::invalid(
            format!("there are no certificates for {rule}"),
            Remedy::OmitCertificate.then(
                ": the referee knows leapers, kings and fixed pieces, and of the rules only \
                 `no_attack`",
            ),
        )),
        None => Ok(()),
    }
}

impl Statement {
    pub fn new(puzzle: &Puzzle, model: &Model) -> Self {
        let (setup, goal) = (&puzzle.setup, &puzzle.goal);
        let class = |kind: Kind| goal.alike[kind.0];
        let army = |leader: Kind| {
            let piece = setup.piece(leader);
            let kinds = setup.kinds().filter(|&kind| class(kind) == leader);
            let squares = |pieces: &Occupancy| {
                pieces
                    .iter()
                    .filter(|(_, kind)| class(**kind) == leader)
                    .map(|(&square, _)| square)
                    .collect()
            };

            Army {
                symbols: kinds.map(|kind| setup.piece(kind).symbol.clone()).collect(),
                color: piece.color,
                leaps: piece.movement.leaps(),
                start: squares(&setup.start),
                goal: squares(&goal.placed()),
            }
        };
        let leaders = model.armies.iter().map(|army| army.kind).chain(setup.kinds().map(class));
        Self {
            title: setup.title.clone(),
            squares: setup.board.squares().collect(),
            wrap: setup.board.is_wrapped().then(|| setup.board.circumferences()),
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

    pub fn has_one_goal(&self) -> bool {
        self.armies.iter().all(|army| army.goal.len() == army.start.len())
    }
}
