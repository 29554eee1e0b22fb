//! Checks that groups of pieces need as many moves as the certificate says.
//!
//! Take a real solution, and leave out the moves of all pieces outside one group. The moves that
//! remain are legal on a board that has only the group's pieces, and bring those to their targets.
//! So a real solution makes at least as many moves with the group as that smaller puzzle takes. No
//! piece is in two groups, and so the groups' moves add up.

use std::collections::{HashSet, VecDeque};

use crate::certificate::StatedGroup;
use crate::puzzle::{FAR, Puzzle};
use crate::refusal::{Meter, Refusal, proved};

// These are estimates for the `Meter`, in bytes.
/// A position is held twice, in the set and in the queue, with eight bytes for each piece.
const PIECE_BYTES: usize = 16;
/// The memory of a position besides its pieces.
const POSITION_BYTES: usize = 100;

/// The one piece of an army.
struct Piece {
    army: usize,
    start: usize,
    /// The number of leaps from each square to the piece's target, on an empty board.
    distances: Vec<i64>,
}

/// Checks each of the `groups`, and returns the sum of their moves.
pub fn total(puzzle: &Puzzle, groups: &[StatedGroup], meter: &Meter) -> Result<i64, Refusal> {
    let mut counted = HashSet::new();
    for group in groups {
        let mut pieces = Vec::new();
        for &army in &group.armies {
            proved(counted.insert(army), "a piece is counted twice")?;
            pieces.push(piece(puzzle, army, meter)?);
        }
        let is_beaten = has_solution_within(puzzle, &pieces, i64::from(group.moves) - 1, meter)?;
        proved(!is_beaten, format!("a group of pieces needs fewer than {} moves", group.moves))?;
    }
    Ok(groups.iter().map(|group| i64::from(group.moves)).sum())
}

fn piece(puzzle: &Puzzle, army: usize, meter: &Meter) -> Result<Piece, Refusal> {
    let stated = puzzle.statement.armies.get(army);
    let Some(([start], [target])) = stated.map(|army| (&army.start[..], &army.goal[..])) else {
        return Err(Refusal::Unreadable(
            "each army of a group must have one piece and one target".into(),
        ));
    };
    // Every leap can be taken back, so the distances are found from the target.
    let target = puzzle.square(target)?;
    let mut distances = vec![FAR; puzzle.start.len()];
    distances[target] = 0;
    let mut queue = VecDeque::from([target]);
    while let Some(from) = queue.pop_front() {
        meter.count_work(puzzle.board.work_of_reach(from))?;
        for to in puzzle.leaps(army, from) {
            if distances[to] == FAR {
                distances[to] = distances[from] + 1;
                queue.push_back(to);
            }
        }
    }
    Ok(Piece { army, start: puzzle.square(start)?, distances })
}

/// Whether `pieces`, alone on the board, can reach their targets in `longest` moves or fewer. This
/// is a breadth-first search, which drops the positions that are too far from the targets.
fn has_solution_within(
    puzzle: &Puzzle,
    pieces: &[Piece],
    longest: i64,
    meter: &Meter,
) -> Result<bool, Refusal> {
    let distance_left = |squares: &[usize]| -> i64 {
        pieces.iter().zip(squares).map(|(piece, &square)| piece.distances[square]).sum()
    };
    let start: Vec<usize> = pieces.iter().map(|piece| piece.start).collect();
    let mut seen = HashSet::from([start.clone()]);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((squares, depth)) = queue.pop_front() {
        if depth + distance_left(&squares) > longest {
            continue;
        }
        if distance_left(&squares) == 0 {
            return Ok(true);
        }
        for (index, piece) in pieces.iter().enumerate() {
            meter.count_work(puzzle.board.work_of_reach(squares[index]))?;
            for to in puzzle.leaps(piece.army, squares[index]).filter(|to| !squares.contains(to)) {
                meter.count_work(PIECE_BYTES * pieces.len())?;
                let mut next = squares.clone();
                next[index] = to;
                if depth + 1 + distance_left(&next) <= longest && seen.insert(next.clone()) {
                    meter.count_memory(POSITION_BYTES + PIECE_BYTES * pieces.len())?;
                    queue.push_back((next, depth + 1));
                }
            }
        }
    }
    Ok(false)
}
