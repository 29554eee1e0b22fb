//! Chooses the levels among the puzzles that have been rated.

use foldhash::HashSet;
use itertools::Itertools;

use super::rating::Rated;

/// The puzzles of each length.
type Shelves = Vec<(usize, Vec<Rated>)>;

/// What speaks against a puzzle, the weightiest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
#[expect(clippy::struct_excessive_bools, reason = "they are ranked, and independent")]
struct Faults {
    /// It is a chosen puzzle with its unused squares elsewhere.
    repeats_core: bool,
    /// How many lengths it is off, beyond the neighbouring ones.
    far_off: usize,
    has_spares: bool,
    is_off: bool,
    spares: usize,
    is_in_pieces: bool,
    /// One for a step that does not rise, and one for a board that has been seen.
    repeats: usize,
}

/// What the levels so far have.
#[derive(Default)]
struct Seen {
    cores: HashSet<u64>,
    boards: HashSet<u64>,
    difficulties: HashSet<(usize, usize)>,
}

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
    let top = shelves.len().saturating_sub(1);
    let mut seen = Seen::default();
    let mut chosen = Vec::new();
    // From the top, where puzzles are scarce. A single level is the hardest.
    for step in 0..wanted {
        let ideal = top - rounded(top * step, (wanted - 1).max(1));
        let Some((shelf, index)) = seen.best(&shelves, ideal) else { break };
        let (length, puzzles) = &mut shelves[shelf];
        let rated = puzzles.remove(index);
        seen.cores.insert(rated.core);
        seen.boards.insert(rated.board);
        seen.difficulties.insert((*length, rated.level.away));
        chosen.push((*length, rated));
    }
    chosen.sort_by_key(|(length, rated)| (*length, rated.level.away));
    chosen
}

fn rounded(dividend: usize, divisor: usize) -> usize {
    (2 * dividend + divisor) / (2 * divisor)
}

impl Seen {
    /// The shelf and the place of the puzzle with the least faults, for a level that should come
    /// from the `ideal` shelf.
    fn best(&self, shelves: &Shelves, ideal: usize) -> Option<(usize, usize)> {
        let candidates = shelves.iter().enumerate().flat_map(|(shelf, (length, puzzles))| {
            let faults = move |rated| self.faults(*length, rated, shelf.abs_diff(ideal));
            puzzles.iter().map(faults).zip(0..).map(move |(faults, index)| (faults, shelf, index))
        });
        candidates.min().map(|(_, shelf, index)| (shelf, index))
    }

    fn faults(&self, length: usize, rated: &Rated, off: usize) -> Faults {
        Faults {
            repeats_core: self.cores.contains(&rated.core),
            far_off: off.saturating_sub(1),
            has_spares: rated.spares() > 0,
            is_off: off > 0,
            spares: rated.spares(),
            is_in_pieces: !rated.level.contiguous,
            repeats: usize::from(self.difficulties.contains(&(length, rated.level.away)))
                + usize::from(self.boards.contains(&rated.board)),
        }
    }
}
