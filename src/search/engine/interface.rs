//! What every method of search has in common.

use std::sync::Arc;

use super::finding::Finding;
use crate::limits::{Budget, Stop};
use crate::number::float;
use crate::search::bound::{Crowding, Guide};
use crate::search::evidence::Evidence;
use crate::search::model::{Model, Property, Step};

/// What is asked, and of which puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub model: &'a Model,
    pub budget: &'a Budget,
    /// Whether the shortest solutions are to be counted too.
    pub count: bool,
    /// Whether they are also to be counted up to the order of their moves.
    pub distinct: bool,
    /// Whether the first solution will do.
    pub any: bool,
}

/// What the engines have found so far. All that run side by side see the same.
pub(crate) struct Known {
    /// No solution is shorter.
    pub lower_bound: usize,
    pub evidence: Evidence,
    pub best: Option<Vec<Step>>,
    pub guide: Option<Arc<Guide>>,
    pub crowding: Option<Arc<Crowding>>,
    /// The work that an engine with a share of 1 has been allowed.
    pub clock: f64,
    /// The work of the last length that the guided proof refuted, and how that grew on the one
    /// before.
    pub trend: Option<(f64, f64)>,
    /// Whether the graph is so narrow that decision diagrams are at their best.
    pub is_narrow: bool,
}

impl Known {
    pub fn new(lower_bound: usize, evidence: Evidence) -> Self {
        Self {
            lower_bound,
            evidence,
            best: None,
            guide: None,
            crowding: None,
            clock: 0.0,
            trend: None,
            is_narrow: false,
        }
    }

    pub fn upper_bound(&self) -> Option<usize> {
        self.best.as_ref().map(Vec::len)
    }

    /// The work that the guided proof may need for its last length, once that can be told.
    pub fn forecast(&self, model: &Model) -> Option<f64> {
        let ((work, growth), upper) = self.trend.zip(self.upper_bound())?;
        let stride = model.feasible_length(self.lower_bound + 1) - self.lower_bound;
        // The best solution so far may be too long, so count on half of the gap.
        let lengths = upper.saturating_sub(self.lower_bound).div_ceil(2 * stride);
        Some(work * growth.powf(float(lengths)))
    }

    /// How much longer the best solution is than the lower bound, as a fraction of that.
    pub fn gap(&self) -> Option<f64> {
        self.upper_bound().map(|length| float(length) / float(self.lower_bound) - 1.0)
    }

    /// Whether a shorter solution than the best may exist.
    pub fn is_open(&self) -> bool {
        self.upper_bound().is_none_or(|length| length > self.lower_bound)
    }
}

/// What a piece of work has brought.
pub(crate) enum Report {
    /// A solution, which may be no better than the best.
    Solution(Vec<Step>),
    /// No solution is shorter than this.
    Bound(usize, Evidence),
    /// Bounds for other engines to use.
    Guide(Arc<Guide>),
    Crowding(Arc<Crowding>),
    Trend(f64, f64),
    /// The graph is so narrow that decision diagrams are at their best.
    Narrow,
    /// The whole answer.
    Settled(Finding),
    /// The engine has nothing more to give.
    Retired,
}

pub(crate) trait Engine: Send {
    /// The time on the clock at which its next piece of work is due: its work so far and that
    /// piece's, over its share. `None` while it has nothing to do.
    fn due(&self, known: &Known) -> Option<f64>;

    /// Does one piece of work. After a stop it is not called again.
    fn advance(&mut self, known: &Known) -> Result<Vec<Report>, Stop>;
}

pub(crate) type Started<'a> = Result<Option<Box<dyn Engine + 'a>>, Stop>;

/// An engine that says what its answers rest on.
pub(crate) trait Enlist<'a>: Engine + Sized + 'a {
    const REQUIRES: &'static [Property];

    /// `None` if the puzzle is too large or too small for it.
    fn new(task: Task<'a>) -> Result<Option<Self>, Stop>;

    /// The only way to an engine from outside its module.
    fn start(task: Task<'a>) -> Started<'a> {
        if !task.model.has(Self::REQUIRES) {
            return Ok(None);
        }
        Ok(Self::new(task)?.map(|engine| Box::new(engine) as Box<dyn Engine + 'a>))
    }
}
