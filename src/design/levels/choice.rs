//! Chooses the levels of a pack among the puzzles that have been rated.
//!
//! A square or a piece is *spare* if the puzzle's length stays the same without it. A puzzle with
//! nothing spare is *tight*.
//!
//! The levels are spread evenly over a range of lengths, which gives each level an ideal
//! length. The choice is greedy: each level in turn takes the puzzle with the least [`Drawbacks`].
//! It begins with the hardest level, because long puzzles are scarce.
//!
//! A *shape* is the set of squares that a puzzle is played on.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::fingerprint::fingerprint;
use super::graph::{GraphFamily, LevelGraph};
use super::rating::RatedPuzzle;
use crate::puzzle::Puzzle;

/// A graph is used for more levels than this only if no other graph is left.
const MOST_LEVELS_PER_GRAPH: usize = 2;
/// A puzzle of up to this length counts as trivial.
const TRIVIAL_LENGTH: usize = 2;
/// No puzzle of up to this length counts as tedious.
const NEVER_TEDIOUS: usize = 24;

/// The rated puzzles of one length.
pub(super) type LengthGroup = Vec<RatedPuzzle>;

/// What speaks against a puzzle as the next level. The fields are compared in order, so each
/// outweighs all that follow it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
#[expect(clippy::struct_excessive_bools, reason = "they are ranked, and independent")]
struct Drawbacks {
    /// By how many levels its graph would be over [`MOST_LEVELS_PER_GRAPH`].
    excess_uses_of_graph: usize,
    /// It differs from an earlier choice only in squares that its solution does not use.
    repeats_core: bool,
    /// How many groups it is from the ideal one, not counting the first. So a tight puzzle of the
    /// next length beats a puzzle with spares of the ideal length, but one farther off does not.
    groups_beyond_neighbour: usize,
    /// Its solution is so short that it can be seen at a glance.
    is_trivial: bool,
    has_spares: bool,
    /// How many earlier choices have a graph of the same family.
    uses_of_family: usize,
    repeats_graph: bool,
    misses_ideal_length: bool,
    spares: usize,
    is_not_contiguous: bool,
    /// One if an earlier choice has the same difficulty, and one more if one has the same shape.
    repeats: usize,
}

/// What the levels that have been chosen so far have, and later ones should not repeat.
#[derive(Default)]
struct ChosenSoFar {
    cores: HashSet<u64>,
    shapes: HashSet<u64>,
    graphs: HashMap<u64, usize>,
    families: HashMap<GraphFamily, usize>,
    difficulties: HashSet<(usize, usize)>,
}

/// Drops the lengths at which no puzzle is tight, provided that half of the lengths remain and have
/// enough tight puzzles for `wanted` levels. These are mostly the shortest lengths.
pub(super) fn prefer_lengths_with_tight_puzzles(groups: &mut Vec<LengthGroup>, wanted: usize) {
    let has_tight = |group: &LengthGroup| group.iter().any(RatedPuzzle::is_tight);
    let tight_lengths = groups.iter().filter(|group| has_tight(group)).count();
    let tight_puzzles = groups.iter().flatten().filter(|rated| rated.is_tight()).count();
    if 2 * tight_lengths >= groups.len() && tight_puzzles >= wanted {
        groups.retain(has_tight);
    }
}

/// The greatest length that a pack aims at, unless the user gives lengths. The longest puzzles of a
/// search repeat one manoeuvre many times, which is tedious rather than hard, so their top third is
/// left out.
pub(super) fn usual_top_length(groups: &[LengthGroup]) -> usize {
    groups.last().map_or(0, |longest| 2 * longest[0].length / 3).max(NEVER_TEDIOUS)
}

/// Chooses up to `wanted` puzzles to follow the `earlier` levels, and returns them easiest first.
/// The `groups` must be in order of length. The hardest level aims at `top_length`.
pub(super) fn choose(
    mut groups: Vec<LengthGroup>,
    wanted: usize,
    top_length: usize,
    earlier: &[&Puzzle],
) -> Vec<RatedPuzzle> {
    let last_group = groups.iter().rposition(|group| group[0].length <= top_length);
    let last_group = last_group.unwrap_or(groups.len() / 2);
    let mut so_far = ChosenSoFar::default();
    for puzzle in earlier {
        so_far.cores.insert(fingerprint(puzzle));
        so_far.count_graph(LevelGraph::of(&puzzle.setup));
    }
    let mut chosen = Vec::new();
    for from_top in 0..wanted {
        let ideal_group = last_group - divide_rounding(last_group * from_top, (wanted - 1).max(1));
        let Some(rated) = so_far.take_best(&mut groups, ideal_group) else { break };
        so_far.cores.insert(rated.core_fingerprint);
        so_far.count_graph(rated.graph);
        so_far.shapes.insert(rated.shape_hash);
        so_far.difficulties.insert(rated.difficulty());
        chosen.push(rated);
    }
    chosen.into_iter().sorted_by_key(RatedPuzzle::difficulty).collect()
}

/// Divides, and rounds to the nearest whole number.
fn divide_rounding(dividend: usize, divisor: usize) -> usize {
    (2 * dividend + divisor) / (2 * divisor)
}

impl ChosenSoFar {
    fn count_graph(&mut self, graph: LevelGraph) {
        *self.graphs.entry(graph.fingerprint).or_default() += 1;
        *self.families.entry(graph.family).or_default() += 1;
    }

    /// Removes and returns the puzzle with the least drawbacks, or the first of several such.
    fn take_best(&self, groups: &mut [LengthGroup], ideal_group: usize) -> Option<RatedPuzzle> {
        let ranked = groups.iter().enumerate().flat_map(|(group, puzzles)| {
            let groups_off = group.abs_diff(ideal_group);
            let rank = move |(index, rated)| (self.drawbacks(rated, groups_off), group, index);
            puzzles.iter().enumerate().map(rank)
        });
        let (_, group, index) = ranked.min()?;
        Some(groups[group].remove(index))
    }

    fn drawbacks(&self, rated: &RatedPuzzle, groups_off: usize) -> Drawbacks {
        let uses_of_graph = self.graphs.get(&rated.graph.fingerprint).copied().unwrap_or(0);
        Drawbacks {
            excess_uses_of_graph: (uses_of_graph + 1).saturating_sub(MOST_LEVELS_PER_GRAPH),
            uses_of_family: self.families.get(&rated.graph.family).copied().unwrap_or(0),
            repeats_graph: uses_of_graph > 0,
            repeats_core: self.cores.contains(&rated.core_fingerprint),
            groups_beyond_neighbour: groups_off.saturating_sub(1),
            is_trivial: rated.length <= TRIVIAL_LENGTH,
            has_spares: !rated.is_tight(),
            misses_ideal_length: groups_off > 0,
            spares: rated.spares(),
            is_not_contiguous: !rated.level.contiguous,
            repeats: usize::from(self.difficulties.contains(&rated.difficulty()))
                + usize::from(self.shapes.contains(&rated.shape_hash)),
        }
    }
}
