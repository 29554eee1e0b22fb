//! What the engines have found out so far. Each engine reads this, and only the portfolio writes
//! it.

use std::sync::Arc;

use crate::number::float;
use crate::search::bound::{Guide, Tables};
use crate::search::evidence::Evidence;
use crate::search::model::{Model, Step};

pub(crate) struct Known {
    /// No solution is shorter than this.
    pub lower_bound: usize,
    /// What the lower bound rests on.
    pub evidence: Evidence,
    /// The shortest solution that has been found.
    pub best: Option<Vec<Step>>,
    pub guide: Option<Arc<Guide>>,
    /// How far the search has gone, in estimated nanoseconds of work. An engine with a share of 1
    /// has been allowed this much work.
    pub clock: f64,
    pub trend: Option<Trend>,
    /// Whether the graph is so narrow that decision diagrams are at their best.
    pub is_narrow: bool,
}

/// How the work of the bidirectional search grows from one length to the next.
#[derive(Clone, Copy)]
pub(crate) struct Trend {
    /// The work that it took to rule out the latest length.
    pub work: f64,
    /// That work divided by the work for the length before.
    pub growth: f64,
}

impl Known {
    pub fn new(lower_bound: usize, evidence: Evidence) -> Self {
        Self {
            lower_bound,
            evidence,
            best: None,
            guide: None,
            clock: 0.0,
            trend: None,
            is_narrow: false,
        }
    }

    pub fn add_to_guide(&mut self, model: &Model, tables: Tables) {
        self.guide = self.guide.as_ref().map(|guide| Arc::new(guide.with(model, tables)));
    }

    /// The length of the best solution.
    pub fn upper_bound(&self) -> Option<usize> {
        self.best.as_ref().map(Vec::len)
    }

    /// An estimate of the work that the bidirectional search will need for its last length. `None`
    /// until there is a trend and a solution.
    pub fn forecast(&self, model: &Model) -> Option<f64> {
        let (trend, upper_bound) = self.trend.zip(self.upper_bound())?;
        // The lengths to try are 2 apart if parity rules out every other one.
        let stride = model.feasible_length(self.lower_bound + 1) - self.lower_bound;
        // The best solution so far may be too long, so expect the optimum half way up to it.
        let lengths_left = upper_bound.saturating_sub(self.lower_bound).div_ceil(2 * stride);
        Some(trend.work * trend.growth.powf(float(lengths_left)))
    }

    /// How much longer the best solution is than the lower bound: 0.5 for 30 moves against 20.
    pub fn gap(&self) -> Option<f64> {
        self.upper_bound().map(|length| float(length) / float(self.lower_bound) - 1.0)
    }

    /// Whether a shorter solution than the best may exist.
    pub fn is_open(&self) -> bool {
        self.upper_bound().is_none_or(|length| length > self.lower_bound)
    }
}
