//! Estimates the size of the largest layer of a count that ran out of memory. A *layer* is all the
//! states, or *boundaries*, after one step of the count. `mod.rs` defines these and the *frontier*.
//!
//! A boundary is *conceivable* if it passes the tests of `stage.rs`, and no square has more edges
//! than finished neighbours. Those boundaries can be counted without listing them. The share of
//! them that really occurs grows with the number of *turnovers*: the squares finished so far,
//! divided by the size of the frontier. The three constants for that share are fitted to
//! rectangles.

use foldhash::HashMap;

use super::stage::Stage;
use crate::number::float;

/// The share of the conceivable boundaries that occur, once the sweep is well under way.
const SHARE: f64 = 0.7;
/// The full share is reached after this many turnovers.
const TURNOVERS: f64 = 1.9;
/// Until then, each turnover multiplies the share by e to this power.
const GROWTH: f64 = 5.0;
/// On a long board the later stages only repeat the earlier ones.
const MAX_STAGES: usize = 400;

/// The most boundaries in any layer, given the `sizes` of the layers that were finished.
pub(super) fn largest_layer(stages: &[Stage], sizes: &[usize]) -> f64 {
    let expected = |(index, stage): (usize, &Stage)| {
        let turnovers = float(index) / float(stage.frontier.len().max(1));
        SHARE * conceivable(stage) * (GROWTH * (turnovers - TURNOVERS)).exp().min(1.0)
    };
    let ahead = stages.iter().enumerate().skip(sizes.len()).take(MAX_STAGES).map(expected);
    ahead.fold(float(sizes.iter().copied().max().unwrap_or(0)), f64::max)
}

/// What matters about the numbers of edges that some squares of the frontier have.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct EdgeProfile {
    /// The squares with one edge, each of which is the end of a path.
    path_ends: usize,
    /// This and the next are the two quantities that `stage.rs` tests.
    imbalance: i32,
    missing_edges: usize,
}

/// The number of conceivable boundaries after a stage.
fn conceivable(stage: &Stage) -> f64 {
    let tour_ends = if stage.is_closed { 0 } else { 2 };
    // The number of ways to give edges to the squares so far, for each profile.
    let mut ways: HashMap<EdgeProfile, f64> = HashMap::default();
    ways.insert(
        EdgeProfile { path_ends: 0, imbalance: 2 * stage.sign_ahead, missing_edges: 0 },
        1.0,
    );
    for square in &stage.frontier {
        let mut next_ways = HashMap::default();
        for (profile, count) in ways {
            for edges in
                (0..=2_u8).filter(|&edges| usize::from(edges) <= square.finished_neighbours)
            {
                let missing = usize::from(2 - edges).saturating_sub(square.unfinished_neighbours);
                let next = EdgeProfile {
                    path_ends: profile.path_ends + usize::from(edges == 1),
                    imbalance: profile.imbalance - square.sign * i32::from(edges),
                    missing_edges: profile.missing_edges + missing,
                };
                if next.missing_edges <= tour_ends {
                    *next_ways.entry(next).or_default() += count;
                }
            }
        }
        ways = next_ways;
    }
    let boundaries = ways.into_iter().map(|(profile, count)| {
        // The tour's ends that are not needed later may have been placed, each making a path loose.
        let needed_later = profile.missing_edges.max(profile.imbalance.unsigned_abs() as usize);
        let loose = (0..=tour_ends).filter(|loose| loose + needed_later <= tour_ends);
        count * loose.map(|loose| pairings(profile.path_ends, loose)).sum::<f64>()
    });
    boundaries.sum()
}

/// The number of ways to choose `loose` of the `ends`, and pair up the rest.
fn pairings(ends: usize, loose: usize) -> f64 {
    let Some(paired) = ends.checked_sub(loose).filter(|paired| paired.is_multiple_of(2)) else {
        return 0.0;
    };
    let choices: f64 = (0..loose).map(|chosen| float(ends - chosen) / float(chosen + 1)).product();
    choices * (1..paired).step_by(2).map(float).product::<f64>()
}
