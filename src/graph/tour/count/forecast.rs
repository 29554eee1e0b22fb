//! Estimates how many boundaries a count that was stopped would have come to.

use foldhash::HashMap;

use super::stage::Stage;
use crate::number::float;

/// The share of the conceivable boundaries that occur, once the sweep is well under way.
const SHARE: f64 = 0.7;
/// That is when it has passed this many times as many squares as the boundary has slots.
const TURNOVERS: f64 = 1.9;
/// Before, the share grows e-fold this often in each turnover. All three are fitted to rectangles.
const GROWTH: f64 = 5.0;
/// On a long board the later stages only repeat the earlier ones.
const MOST_STAGES: usize = 400;

/// The most boundaries in any layer, from the `sizes` of those after the first stages.
pub(super) fn largest_layer(stages: &[Stage], sizes: &[usize]) -> f64 {
    let expected = |(index, stage): (usize, &Stage)| {
        let turnovers = float(index) / float(stage.waiting.len().max(1));
        SHARE * conceivable(stage) * (GROWTH * (turnovers - TURNOVERS)).exp().min(1.0)
    };
    let ahead = stages.iter().enumerate().skip(sizes.len()).take(MOST_STAGES).map(expected);
    ahead.fold(float(sizes.iter().copied().max().unwrap_or(0)), f64::max)
}

/// The boundaries after a stage that the numbers of edges and the sides allow.
fn conceivable(stage: &Stage) -> f64 {
    let spare = if stage.is_closed { 0 } else { 2 };
    // The ways to have so many ends of paths, such an imbalance, and so many edges lacking.
    let mut ways: HashMap<(usize, i32, usize), f64> = HashMap::default();
    ways.insert((0, 2 * stage.shade_ahead, 0), 1.0);
    for square in &stage.waiting {
        let mut next = HashMap::default();
        for ((ends, imbalance, stranded), count) in ways {
            for edges in (0..=2_u8).filter(|&edges| usize::from(edges) <= square.past) {
                let stranded = stranded + usize::from(2 - edges).saturating_sub(square.chances);
                let key = (
                    ends + usize::from(edges == 1),
                    imbalance - square.shade * i32::from(edges),
                    stranded,
                );
                if stranded <= spare {
                    *next.entry(key).or_default() += count;
                }
            }
        }
        ways = next;
    }
    let boundaries = ways.into_iter().map(|((ends, imbalance, stranded), count)| {
        let owed = stranded.max(imbalance.unsigned_abs() as usize);
        let loose = (0..=spare).filter(|loose| loose + owed <= spare);
        count * loose.map(|loose| pairings(ends, loose)).sum::<f64>()
    });
    boundaries.sum()
}

/// The ways to pair up all but `loose` of so many `ends`.
fn pairings(ends: usize, loose: usize) -> f64 {
    let Some(paired) = ends.checked_sub(loose).filter(|paired| paired.is_multiple_of(2)) else {
        return 0.0;
    };
    let choices: f64 = (0..loose).map(|chosen| float(ends - chosen) / float(chosen + 1)).product();
    choices * (1..paired).step_by(2).map(float).product::<f64>()
}
