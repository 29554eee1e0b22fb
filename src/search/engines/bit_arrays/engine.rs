//! Runs the bit arrays as an engine, with one layer in each turn.
//!
//! Their cost is known in advance, because it depends on the number of possible positions. So they
//! wait until they look like the cheapest way to the answer, and then take every turn.
//!
//! An *army* is a set of pieces that the search does not tell apart.

use super::goal::{Mirror, positions_on_solutions};
use super::{BitSearch, Cpu, REQUIRES, Ranking};
use crate::limits::Stop;
use crate::number::float;
use crate::search::engine::{
    Engine, Finding, Known, NewEngine, Report, Task, finding_from_placements,
};
use crate::search::evidence::Evidence;
use crate::search::model::{Direction, Placement, Property};

const METHOD: &str = "bit arrays";
/// Even if they look cheapest, they wait until their whole cost is this many times the clock.
const EARLY_SHARE: f64 = 15.0;

pub(crate) struct BitArrays<'a> {
    task: Task<'a>,
    /// The number of possible positions, whether or not they can be reached.
    positions: usize,
    /// The search once it has begun, with a mirror if the goal is the start with armies exchanged.
    search: Option<(BitSearch<'a>, Option<Mirror>)>,
    /// The number of positions in all layers so far.
    reached: u64,
}

impl<'a> NewEngine<'a> for BitArrays<'a> {
    const REQUIRES: &'static [Property] = REQUIRES;

    fn new(task: Task<'a>) -> Result<Option<Self>, Stop> {
        let positions = Ranking::size(task.model)
            .filter(|&positions| task.budget.affords(BitSearch::bytes(positions)));
        Ok(positions.map(|positions| Self { task, positions, search: None, reached: 0 }))
    }
}

impl Engine for BitArrays<'_> {
    fn due(&self, known: &Known) -> Option<f64> {
        let tuning = &self.task.model.tuning;
        // Every army has moves of its own to work out.
        let per_position = tuning.bit_cost * float(self.task.model.armies.len().max(2));
        let cost = tuning.bit_setup_cost + per_position * float(self.positions);
        let share = match known.forecast(self.task.model) {
            _ if self.search.is_some() => f64::INFINITY,
            _ if known.is_narrow => tuning.bit_share / tuning.bit_narrow_factor,
            // The bidirectional search is forecast to cost more, so they begin early. The forecast
            // may yet fall with better bounds, and the diagrams may yet find the graph narrow.
            Some(forecast) if forecast >= cost => EARLY_SHARE.min(cost / tuning.warm_up / 2.0),
            _ if known.guide.is_some() || known.clock == 0.0 => tuning.bit_share,
            _ => tuning.bit_share_alone,
        };
        Some(cost / share)
    }

    fn advance(&mut self, known: &Known) -> Result<Vec<Report>, Stop> {
        let Task { model, budget, .. } = self.task;
        let (search, mirror) = if let Some(begun) = &mut self.search {
            begun.0.advance()?;
            begun
        } else {
            let ranking = Ranking::new(model, self.positions, budget)?;
            let mirror = Mirror::new(&ranking);
            self.search.insert((BitSearch::new(ranking, budget, Cpu::detect())?, mirror))
        };
        if search.frontier == 0 {
            return Ok(vec![Report::Settled(Finding::exhausted(
                METHOD,
                self.reached,
                Direction::Forward,
            ))]);
        }
        self.reached += search.frontier as u64;
        budget.report_visits(METHOD, self.reached);
        let evidence = Evidence::new(METHOD).with("positions", self.reached);
        let depth = search.depth;
        // This is the greatest length that the layers so far can settle.
        let longest = if mirror.is_some() { 2 * depth } else { depth };
        if longest < known.lower_bound {
            return Ok(Vec::new());
        }
        let found = positions_on_solutions(search, budget, mirror.as_ref())?;
        let Some(length) = found.iter().map(|position| position.length).min() else {
            return Ok(vec![Report::Bound(longest + 1, evidence)]);
        };
        let is_at = |end: Direction, distance: usize, placement: &Placement| {
            let mut image = placement.clone();
            if end == Direction::Backward
                && let Some(mirror) = mirror.as_ref()
            {
                mirror.reversal.apply(placement, &mut image);
            }
            search.planes.depth_mod_3(search.ranking.rank(&image), depth) == Some(distance % 3)
        };
        let shortest = found.into_iter().filter(|position| position.length == length);
        let mut cut = shortest.map(|position| search.ranking.unrank(position.rank));
        let finding =
            finding_from_placements(self.task, evidence, length, (depth, &mut cut), &is_at)?;
        Ok(vec![Report::Settled(finding)])
    }
}
