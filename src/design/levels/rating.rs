//! Works out what makes a puzzle a good level, besides its length.
//!
//! Each square and each piece is taken away in turn, to see whether the length stays the same
//! without it. The length is also compared with the assignment bound, which is the length if pieces
//! could pass through one another. The more moves are needed beyond that, the harder the puzzle is
//! likely to feel.

use itertools::Itertools;

use super::fingerprint::{fingerprint, hash};
use super::graph::LevelGraph;
use crate::board::Square;
use crate::design::Level;
use crate::design::canonical::CanonicalForm;
use crate::design::shapes::is_contiguous;
use crate::design::solver::{CandidateSolver, used_squares};
use crate::limits::Stop;
use crate::puzzle::{Puzzle, Solution, Spec, Verdict};
use crate::search::assignment_bound;

pub(super) struct RatedPuzzle {
    pub form: CanonicalForm,
    pub length: usize,
    /// Its `number` is 0 until the pack has been chosen.
    pub level: Level,
    pub shape_hash: u64,
    pub graph: LevelGraph,
    /// The fingerprint of its *core*: the puzzle without the squares that its solution never uses.
    pub core_fingerprint: u64,
}

impl RatedPuzzle {
    /// Rates `puzzle`, which has this `form` and `length`. `None` if it does not have as many
    /// solutions as the options ask for.
    pub fn new(
        form: CanonicalForm,
        puzzle: &Puzzle,
        length: usize,
        solver: CandidateSolver<'_>,
    ) -> Result<Option<Self>, Stop> {
        let count = solver.check_count(puzzle)?;
        if !count.passes {
            return Ok(None);
        }
        let solution = solver.shortest_of_length(puzzle, length)?;
        let spec = puzzle.to_spec();
        let squares = spec.board.squares().collect_vec();
        let mut spare_squares = Vec::new();
        let mut spare_pieces = Vec::new();
        for &square in &squares {
            if spec.start.contains_key(&square) {
                if has_length(&without_piece(&spec, square), length, solver)? {
                    spare_pieces.push(square);
                }
            } else if is_spare_square(&spec, square, &solution, solver)? {
                spare_squares.push(square);
            }
        }
        let used = used_squares(puzzle, &solution);
        let unused = squares.iter().copied().filter(|square| !used.contains(square));
        let core = Puzzle::new(&without_squares(&spec, unused));
        let level = Level {
            number: 0,
            // Each move away from the goal has to be made up for by one more move towards it.
            away: length.saturating_sub(assignment_bound(puzzle, solver.budget)?) / 2,
            spare_squares,
            spare_pieces,
            contiguous: is_contiguous(&squares),
            distinct: count.distinct,
        };
        Ok(Some(Self {
            form,
            length,
            level,
            shape_hash: hash(&squares),
            graph: LevelGraph::of(&puzzle.setup),
            core_fingerprint: fingerprint(core.as_ref().unwrap_or(puzzle)),
        }))
    }

    /// The number of spare squares and spare pieces.
    pub fn spares(&self) -> usize {
        self.level.spare_squares.len() + self.level.spare_pieces.len()
    }

    pub fn is_tight(&self) -> bool {
        self.spares() == 0
    }

    /// What levels are sorted by.
    pub fn difficulty(&self) -> (usize, usize) {
        (self.length, self.level.away)
    }
}

/// Whether the empty `square` can become a hole without changing the length of `solution`, which is
/// a shortest one.
fn is_spare_square(
    spec: &Spec,
    square: Square,
    solution: &Solution,
    solver: CandidateSolver<'_>,
) -> Result<bool, Stop> {
    let goal_wants_piece_there =
        spec.goal.as_ref().is_some_and(|goal| matches!(goal.get(&square), Some(Some(_))));
    if goal_wants_piece_there {
        return Ok(false);
    }
    let smaller = without_squares(spec, [square]);
    // A hole makes a puzzle no shorter, unless it shields a piece from a sliding attacker. So if
    // the solution still works, it is usually still the shortest, and no search is needed.
    let can_shield =
        spec.rules.no_attack && spec.pieces.iter().any(|piece| piece.movement.slides());
    let still_solves =
        |puzzle: Puzzle| matches!(puzzle.verify(solution.moves()), Verdict::Valid(_));
    if !can_shield && Puzzle::new(&smaller).is_ok_and(still_solves) {
        return Ok(true);
    }
    has_length(&smaller, solution.length(), solver)
}

/// Whether `spec` is a valid puzzle whose shortest solution has this `length`.
fn has_length(spec: &Spec, length: usize, solver: CandidateSolver<'_>) -> Result<bool, Stop> {
    let Ok(puzzle) = Puzzle::new(spec) else { return Ok(false) };
    Ok(solver.shortest(&puzzle)?.is_some_and(|solution| solution.length() == length))
}

fn without_squares(spec: &Spec, squares: impl IntoIterator<Item = Square>) -> Spec {
    let mut spec = Spec { board: spec.board.without(squares), ..spec.clone() };
    if let Some(goal) = &mut spec.goal {
        goal.retain(|&square, _| spec.board.contains(square));
    }
    spec
}

/// Removes the piece on `square`, and any demand of the goal that it returns there. If the goal
/// needs that piece anywhere else, the result is no valid puzzle, and so the piece is not spare.
fn without_piece(spec: &Spec, square: Square) -> Spec {
    let mut spec = spec.clone();
    let symbol = spec.start.remove(&square);
    if let Some(goal) = spec.goal.as_mut().filter(|goal| goal.get(&square) == Some(&symbol)) {
        goal.remove(&square);
    }
    spec
}
