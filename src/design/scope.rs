//! A record of what a search has covered. "The hardest" depends on all of it.

use serde::Serialize;

use super::candidates::Candidates;
use super::job::DesignJob;
use super::template::GoalKind;
use crate::board::{Board, Movement};
use crate::puzzle::{Color, Rules};

/// It serialises to `searched` in the JSON of `kgraph design`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct SearchScope {
    /// The board that was used whole, or that the squares were chosen from.
    #[serde(rename = "box")]
    whole_board: Board,
    /// The fewest and the most squares of a board.
    squares: [usize; 2],
    contiguous: bool,
    white: Vec<Movement>,
    black: Vec<Movement>,
    colorless: Vec<Movement>,
    goal: &'static str,
    rules: Rules,
    /// The least and the greatest length that were wanted. `None` stands for any.
    lengths: (usize, Option<usize>),
    unique: bool,
    distinct: Option<(usize, Option<usize>)>,
    seed: u64,
    /// How many boards and placements were tried.
    boards: usize,
    placements: usize,
}

impl SearchScope {
    pub(super) fn new(job: &DesignJob<'_>, candidates: &Candidates) -> Self {
        let DesignJob { options, template, space, .. } = job;
        let army = |color: Option<Color>| {
            let own = template.pieces.iter().filter(|piece| piece.color == color);
            own.map(|piece| piece.movement).collect()
        };
        let range = |least: usize, most: usize| (least, (most < usize::MAX).then_some(most));
        let whole = space.board.square_count();
        let sizes = options.sizes().unwrap_or(whole..=whole);
        Self {
            whole_board: space.board.clone(),
            squares: [*sizes.start(), *sizes.end()],
            contiguous: options.contiguous,
            white: army(Some(Color::White)),
            black: army(Some(Color::Black)),
            colorless: army(None),
            goal: match template.goal {
                GoalKind::Swap => "swap",
                GoalKind::Exchange { .. } => "pairs",
                GoalKind::Hero => "hero",
                GoalKind::Fixed(_) => "fixed",
            },
            rules: template.rules,
            lengths: range(
                options.length.unwrap_or(*options.lengths.start()),
                options.longest_wanted(),
            ),
            unique: options.unique,
            distinct: options.distinct.as_ref().map(|counts| range(*counts.start(), *counts.end())),
            seed: options.seed,
            boards: candidates.boards_tried(),
            placements: candidates.placements_tried(),
        }
    }
}
