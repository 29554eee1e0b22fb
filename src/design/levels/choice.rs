//! Chooses the levels among the puzzles that have been rated.

use itertools::Itertools;

use super::rating::Rated;

/// The puzzles of each length.
type Shelves = Vec<(usize, Vec<Rated>)>;

/// Up to `wanted` puzzles, spread evenly over the lengths, in rising order. Unless it
/// `keeps_range`, it may leave out the lengths at which every puzzle has something to spare.
pub(super) fn choose(
    mut shelves: Shelves,
    wanted: usize,
    keeps_range: bool,
) -> Vec<(usize, Rated)> {
    shelves.retain(|(_, shelf)| !shelf.is_empty());
    let tight = |shelf: &[Rated]| shelf.iter().filter(|rated| rated.spares() == 0).count();
    let counts =
        shelves.iter().map(|(_, shelf)| tight(shelf)).filter(|&count| count > 0).collect_vec();
    if !keeps_range && 2 * counts.len() >= shelves.len() && counts.iter().sum::<usize>() >= wanted {
        shelves.retain(|(_, shelf)| tight(shelf) > 0);
    }
    let mut chosen: Vec<(usize, Rated)> = Vec::new();
    // From the top, where puzzles are scarce. A single level is the hardest.
    for rung in 0..wanted {
        let from_top = shelves.len().saturating_sub(1) * rung;
        let ideal = (shelves.len().saturating_sub(1)) - rounded(from_top, (wanted - 1).max(1));
        let candidates = shelves.iter().enumerate().flat_map(|(shelf, (length, puzzles))| {
            let chosen = &chosen;
            puzzles.iter().enumerate().map(move |(index, rated)| {
                (faults(*length, rated, shelf.abs_diff(ideal), chosen), shelf, index)
            })
        });
        let Some((_, shelf, index)) = candidates.min() else { break };
        let (length, puzzles) = &mut shelves[shelf];
        chosen.push((*length, puzzles.remove(index)));
    }
    chosen.sort_by_key(|(length, rated)| (*length, rated.level.away));
    chosen
}

fn rounded(dividend: usize, divisor: usize) -> usize {
    (2 * dividend + divisor) / (2 * divisor)
}

/// What speaks against a puzzle, the weightiest first. It is `off` so many lengths from the one
/// that is wanted.
fn faults(length: usize, rated: &Rated, off: usize, chosen: &[(usize, Rated)]) -> [usize; 7] {
    let count = |is_like: &dyn Fn(usize, &Rated) -> bool| {
        chosen.iter().filter(|(length, other)| is_like(*length, other)).count()
    };
    [
        // The same puzzle with its unused squares elsewhere.
        count(&|_, other| other.core == rated.core),
        // A neighbouring length will do if it has a better puzzle.
        off.saturating_sub(1),
        rated.spares().min(1),
        off,
        rated.spares(),
        usize::from(!rated.level.contiguous),
        // A step that does not rise, or a board that has been seen.
        count(&|other_length, other| {
            (other_length, other.level.away) == (length, rated.level.away)
        }) + count(&|_, other| other.squares == rated.squares),
    ]
}
