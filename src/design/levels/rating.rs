//! What a setter wants to know of a puzzle besides its length.

use itertools::Itertools;

use super::likeness::{fingerprint, hash};
use crate::board::Square;
use crate::design::cast::Cast;
use crate::design::drawing::Drawing;
use crate::design::shapes::is_contiguous;
use crate::design::solving::{Solver, touched};
use crate::design::{DesignOptions, Level};
use crate::limits::Stop;
use crate::puzzle::{Puzzle, Solution, Spec, Verdict};
use crate::search::assignment_bound;

pub(super) struct Rated {
    pub drawing: Drawing,
    /// It has no number yet.
    pub level: Level,
    /// A hash of its squares.
    pub board: u64,
    /// The fingerprint of the puzzle without the squares that its solution never touches.
    pub core: u64,
}

impl Rated {
    /// None if it fails a filter on the number of solutions.
    pub fn new(
        drawing: Drawing,
        puzzle: &Puzzle,
        length: usize,
        cast: &Cast,
        options: &DesignOptions,
        solver: Solver<'_>,
    ) -> Result<Option<Self>, Stop> {
        let Some(passed) = solver.passes(puzzle, cast, options)? else { return Ok(None) };
        let solution = solver.confirmed(puzzle, length)?;
        let spec = puzzle.to_spec();
        let squares = spec.board.squares().collect_vec();
        let mut spare_squares = Vec::new();
        let mut spare_pieces = Vec::new();
        for &square in &squares {
            if spec.start.contains_key(&square) {
                let is_spare = is_as_long(&without_piece(&spec, square), &solution, solver)?;
                spare_pieces.extend(is_spare.then_some(square));
            } else if is_spare_square(&spec, square, &solution, solver)? {
                spare_squares.push(square);
            }
        }
        let touched = touched(puzzle, &solution);
        let untouched = squares.iter().copied().filter(|square| !touched.contains(square));
        let core = Puzzle::new(&without_squares(&spec, untouched));
        let bound = assignment_bound(puzzle, solver.budget)?;
        let level = Level {
            number: 0,
            away: solution.length().saturating_sub(bound) / 2,
            spare_squares,
            spare_pieces,
            contiguous: is_contiguous(&squares),
            distinct: passed.distinct,
        };
        Ok(Some(Self {
            drawing,
            level,
            board: hash(&squares),
            core: fingerprint(core.as_ref().unwrap_or(puzzle)),
        }))
    }

    pub fn spares(&self) -> usize {
        self.level.spare_squares.len() + self.level.spare_pieces.len()
    }
}

fn is_spare_square(
    spec: &Spec,
    square: Square,
    solution: &Solution,
    solver: Solver<'_>,
) -> Result<bool, Stop> {
    let is_target =
        spec.goal.as_ref().is_some_and(|goal| matches!(goal.get(&square), Some(Some(_))));
    if is_target {
        return Ok(false);
    }
    let smaller = without_squares(spec, [square]);
    // A hole makes a puzzle no shorter, unless it shields a piece from a sliding attacker.
    let can_shield =
        spec.rules.no_attack && spec.pieces.iter().any(|piece| piece.movement.slides());
    let still_solves =
        |puzzle: Puzzle| matches!(puzzle.verify(solution.moves()), Verdict::Valid(_));
    Ok(!can_shield && Puzzle::new(&smaller).is_ok_and(still_solves)
        || is_as_long(&smaller, solution, solver)?)
}

fn is_as_long(spec: &Spec, solution: &Solution, solver: Solver<'_>) -> Result<bool, Stop> {
    let Ok(puzzle) = Puzzle::new(spec) else { return Ok(false) };
    Ok(solver.shortest(&puzzle)?.is_some_and(|other| other.length() == solution.length()))
}

fn without_squares(spec: &Spec, squares: impl IntoIterator<Item = Square>) -> Spec {
    let mut spec = Spec { board: spec.board.without(squares), ..spec.clone() };
    if let Some(goal) = &mut spec.goal {
        goal.retain(|&square, _| spec.board.contains(square));
    }
    spec
}

/// It is no valid puzzle if the goal needs that piece anywhere else.
fn without_piece(spec: &Spec, square: Square) -> Spec {
    let mut spec = spec.clone();
    let symbol = spec.start.remove(&square);
    if let Some(goal) = spec.goal.as_mut().filter(|goal| goal.get(&square) == Some(&symbol)) {
        goal.remove(&square);
    }
    spec
}
