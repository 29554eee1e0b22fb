//! The best move from the middle of a game.

use std::time::Instant;

use kgraph::{Error, Move, Outcome, Position, Puzzle, Square};
use serde_json::{Value, json};

use super::work::{Allowance, SHORT_WAIT, solving};

/// What `web/page/types.d.ts` calls `Advice`, with the squares' names.
pub fn after(
    puzzle: &Puzzle,
    moves: &[[Square; 2]],
    limits: Allowance<'_>,
) -> Result<Value, Error> {
    let began = Instant::now();
    let mut position = puzzle.start();
    moves.iter().try_for_each(|&[from, to]| position.play(Move { from, to }))?;
    let mut best: Option<(usize, Move)> = None;
    let mut is_exact = true;
    for (first, position) in free_continuations(position, moves.last().map(|&[_, to]| to)) {
        let outcome = kgraph::solve(
            &position.to_puzzle(),
            &solving(limits(SHORT_WAIT.saturating_sub(began.elapsed()))),
        )?;
        if let Some(solution) = outcome.solution()
            && best.is_none_or(|(left, _)| solution.length() < left)
        {
            best =
                first.or(solution.moves().first().copied()).map(|step| (solution.length(), step));
        }
        if matches!(outcome, Outcome::Stopped { .. }) {
            is_exact = false;
            break;
        }
    }
    let ends = best.map(|(_, step)| [step.from, step.to]);
    Ok(json!({"move": ends, "left": best.map(|(left, _)| left), "isExact": is_exact}))
}

/// The position itself, and those that the last mover gets to at no cost, as it can under `plays`;
/// each of those with the first move there.
fn free_continuations(position: Position, last: Option<Square>) -> Vec<(Option<Move>, Position)> {
    let mut squares = vec![last];
    let mut found = vec![(None, position)];
    let mut head = 0;
    while let Some((first, position)) = found.get(head).cloned() {
        for step in position.legal_moves() {
            let mut next = position.clone();
            if Some(step.from) == squares[head]
                && !squares.contains(&Some(step.to))
                && next.play(step).is_ok()
                && next.length() == position.length()
            {
                squares.push(Some(step.to));
                found.push((first.or(Some(step)), next));
            }
        }
        head += 1;
    }
    found
}
