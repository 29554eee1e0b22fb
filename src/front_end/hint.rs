//! The best move from the middle of a game.

use crate::board::Square;
use crate::error::Error;
use crate::limits::{Budget, Limits};
use crate::puzzle::{Move, Position, Puzzle};
use crate::search::{Outcome, SolveOptions, solve};

/// Advice for a player who has made some moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hint {
    /// The move to make next. `None` if no way to the goal was found.
    pub best: Option<BestMove>,
    /// Whether the search finished, so that `best` is proved to be the best, or not to exist.
    pub is_exact: bool,
}

/// The first move of the shortest way to the goal that was found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BestMove {
    /// The move.
    pub step: Move,
    /// How much longer the game will be, in the puzzle's metric.
    pub length_left: usize,
}

/// Finds the best move after `moves` have been played from the start of `puzzle`.
///
/// # Errors
/// If one of the moves is illegal.
pub fn hint(puzzle: &Puzzle, moves: &[Move], limits: &Limits) -> Result<Hint, Error> {
    let budget = Budget::new(limits);
    let mut position = puzzle.start();
    moves.iter().try_for_each(|&step| position.play(step))?;
    let mut best: Option<BestMove> = None;
    for continuation in free_continuations(position, moves.last().map(|last| last.to)) {
        // All the searches share one time limit.
        let limits = budget.time_left().map_or(limits.clone(), |left| limits.clone().timeout(left));
        let options = SolveOptions { limits, ..SolveOptions::default() };
        let outcome = solve(&continuation.position.to_puzzle(), &options)?;
        if let Some(solution) = outcome.solution()
            && best.is_none_or(|best| solution.length() < best.length_left)
        {
            let step = continuation.first_move.or(solution.moves().first().copied());
            best = step.map(|step| BestMove { step, length_left: solution.length() });
        }
        if matches!(outcome, Outcome::Stopped { .. }) {
            return Ok(Hint { best, is_exact: false });
        }
    }
    Ok(Hint { best, is_exact: true })
}

/// A position that the player can get to without making the game any longer.
#[derive(Clone)]
struct Continuation {
    position: Position,
    /// The first move on the way there. `None` for the player's own position.
    first_move: Option<Move>,
    /// Where the piece that moved last now stands.
    mover: Option<Square>,
}

/// The player's position, and each one that the piece on `mover` can go on to at no cost.
///
/// Under the `plays` metric the piece that moved last moves on for free, but a new search would
/// charge a play for that. So the search starts from each place where that piece could stop.
fn free_continuations(position: Position, mover: Option<Square>) -> Vec<Continuation> {
    let mut found = vec![Continuation { position, first_move: None, mover }];
    let mut next_to_expand = 0;
    while let Some(current) = found.get(next_to_expand).cloned() {
        for step in current.position.legal_moves() {
            let is_new = found.iter().all(|known| known.mover != Some(step.to));
            if Some(step.from) != current.mover || !is_new {
                continue;
            }
            let mut position = current.position.clone();
            if position.play(step).is_ok() && position.length() == current.position.length() {
                let first_move = current.first_move.or(Some(step));
                found.push(Continuation { position, first_move, mover: Some(step.to) });
            }
        }
        next_to_expand += 1;
    }
    found
}
