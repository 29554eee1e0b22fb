//! The two arguments from parity. Both need a bipartite graph: one whose squares fall into two
//! *sides*, such that every move goes from one side to the other. An *army* is a set of pieces that
//! the goal does not tell apart.

use std::ops::Range;

use crate::puzzle::{EMPTY, Puzzle};

/// Whether the lengths of the solutions are either all even or all odd.
///
/// That is so if each army's graph is bipartite, and the goal is one position. Each move then
/// changes the number of pieces on one side by 1, and the goal fixes what that number must become.
pub fn lengths_share_parity(puzzle: &Puzzle) -> bool {
    puzzle.goal().is_some() && puzzle.armies().all(|army| sides(puzzle, army..army + 1).is_some())
}

/// Whether the parity argument of the 15 puzzle shows that there is no solution.
///
/// It needs exactly one empty square, and pieces that all differ. Squares with no edge are left
/// out. Each move exchanges the empty square with a piece, and takes the empty square to the other
/// side. So the number of exchanges must be odd if the empty square changes sides, and even if it
/// does not.
pub fn has_wrong_parity(puzzle: &Puzzle) -> bool {
    let (Some(goal), Some(sides)) = (puzzle.goal(), sides(puzzle, puzzle.armies())) else {
        return false;
    };
    let has_edge =
        |square: &usize| puzzle.armies().any(|army| puzzle.leaps(army, *square).next().is_some());
    let squares: Vec<usize> = (0..goal.len()).filter(has_edge).collect();
    let [mut now, end]: [Vec<u8>; 2] =
        [&puzzle.start, &goal].map(|all| squares.iter().map(|&square| all[square]).collect());
    let empty_side = |contents: &[u8]| {
        Some(sides[squares[contents.iter().position(|&content| content == EMPTY)?]])
    };
    let (Some(first_side), Some(last_side)) = (empty_side(&now), empty_side(&end)) else {
        return false;
    };
    // Turn the start into the goal by exchanges, one square at a time, and count the exchanges.
    let mut is_odd = false;
    for (place, &wanted) in end.iter().enumerate() {
        let holders: Vec<usize> = (0..now.len()).filter(|&index| now[index] == wanted).collect();
        let [holder] = holders[..] else { return false };
        is_odd ^= holder != place;
        now.swap(place, holder);
    }
    now == end && is_odd != (first_side != last_side)
}

/// The side of each square, if the graph of these armies' leaps is bipartite.
fn sides(puzzle: &Puzzle, armies: Range<usize>) -> Option<Vec<bool>> {
    let mut sides: Vec<Option<bool>> = vec![None; puzzle.start.len()];
    for root in 0..sides.len() {
        if sides[root].is_some() {
            continue;
        }
        sides[root] = Some(false);
        let mut stack = vec![(root, false)];
        while let Some((square, side)) = stack.pop() {
            for next in armies.clone().flat_map(|army| puzzle.leaps(army, square)) {
                match sides[next].replace(!side) {
                    None => stack.push((next, !side)),
                    Some(known) if known == side => return None,
                    Some(_) => {}
                }
            }
        }
    }
    sides.into_iter().collect()
}
