//! What an engine is given, what it reports, and how it is started and run.
//!
//! An *engine* is one method of search, written so that it works in small pieces. The portfolio
//! (`solve/portfolio.rs`) runs several by turns and passes on what each one reports.

use std::sync::Arc;

use super::finding::Finding;
use super::known::{Known, Trend};
use crate::limits::{Budget, Stop};
use crate::search::bound::{Guide, Tables};
use crate::search::evidence::Evidence;
use crate::search::model::{Model, Property, Step};

/// What the caller wants to know about a puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Question {
    /// Any solution, whether or not it is the shortest.
    AnySolution,
    Shortest,
    /// A shortest solution, and how many there are.
    Count,
    /// The same, and also how many there are if the order of independent moves is ignored.
    CountDistinct,
}

impl Question {
    pub fn wants_count(self) -> bool {
        matches!(self, Self::Count | Self::CountDistinct)
    }
}

/// The puzzle, the question about it, and the limits on the work.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub model: &'a Model,
    pub budget: &'a Budget,
    pub question: Question,
}

/// What a piece of an engine's work has brought.
pub(crate) enum Report {
    /// A solution, which may be no better than the best that is known.
    Solution(Vec<Step>),
    /// No solution is shorter than this.
    Bound(usize, Evidence),
    /// Lower bounds for every position, which other engines can steer by.
    Guide(Arc<Guide>),
    /// Better tables for the guide.
    Tables(Tables),
    Trend(Trend),
    /// The graph is so narrow that decision diagrams are at their best.
    Narrow,
    /// The whole answer.
    Settled(Finding),
    /// The engine has nothing more to give, and can be dropped.
    Retired,
}

pub(crate) trait Engine: Send {
    /// The time on [`Known::clock`] at which the engine wants its next turn, or `None` while it has
    /// nothing to do.
    ///
    /// This is usually the engine's work so far, with the next piece, divided by its *share*. For
    /// example, an engine with a share of 1/2 that has done 10 ms of work is due at 20 ms.
    fn due(&self, known: &Known) -> Option<f64>;

    /// Does one piece of work. It is not called again once it has returned a [`Stop`].
    fn advance(&mut self, known: &Known) -> Result<Vec<Report>, Stop>;
}

/// A new engine, or `None` if it does not apply to the puzzle.
pub(crate) type Started<'a> = Result<Option<Box<dyn Engine + 'a>>, Stop>;

/// How an engine is made. It is apart from [`Engine`] because a trait object cannot have constants.
pub(crate) trait NewEngine<'a>: Engine + Sized + 'a {
    /// The properties without which the engine's reports could be false.
    const REQUIRES: &'static [Property];

    /// Returns `None` if the puzzle is too large or too small for the engine. Only [`Self::start`]
    /// calls this.
    fn new(task: Task<'a>) -> Result<Option<Self>, Stop>;

    /// Makes the engine if the puzzle has the properties that it requires.
    fn start(task: Task<'a>) -> Started<'a> {
        if !task.model.has(Self::REQUIRES) {
            return Ok(None);
        }
        Ok(Self::new(task)?.map(|engine| Box::new(engine) as Box<dyn Engine + 'a>))
    }
}
