//! What the three ways of searching share: the shapes, and the judging of one candidate.

use std::hash::Hash;

use foldhash::HashSet;

use super::DesignOptions;
use super::cast::Cast;
use super::drawing::{Candidate, Drawing};
use super::finds::{Finds, Keeper, Ticket};
use super::shapes::Arena;
use super::solving::{Fault, Solver, touched};
use crate::limits::{Budget, Stop};
use crate::number::float;
use crate::puzzle::Puzzle;

/// Every placement is tried if that looks like taking no longer than the time limit, or else this.
const PATIENCE_SECONDS: f64 = 300.0;
/// The same where a local search does nearly as well: for levels, and if each placement is solved.
const SHORT_PATIENCE_SECONDS: f64 = 20.0;
/// A rough cost, which only decides between a sweep and a local search.
const SECONDS_PER_SHAPE: f64 = 4e-6;
const MAX_SHAPES: usize = 200_000_000;

pub(super) enum Reach {
    Swept,
    OutOfReach,
}

/// The search among the shapes of one size.
pub(super) struct Search<'a> {
    pub arena: &'a Arena<'a>,
    pub cast: &'a Cast,
    pub options: &'a DesignOptions,
    pub size: usize,
    /// The number of sizes, which share the time.
    pub parts: usize,
    pub budget: Budget,
    pub finds: &'a Finds,
    pub fault: &'a Fault,
}

impl Search<'_> {
    pub fn solver(&self) -> Solver<'_> {
        Solver { budget: &self.budget, fault: self.fault }
    }

    /// How many seconds trying every placement may look like taking.
    pub fn patience(&self) -> f64 {
        let is_patient = self.cast.is_plain_swap() && self.options.levels.is_none();
        let usual = if is_patient { PATIENCE_SECONDS } else { SHORT_PATIENCE_SECONDS };
        match self.budget.time_left() {
            // Whoever asks for shards wants every placement, however long it takes.
            _ if self.options.shard.1 > 1 => f64::INFINITY,
            Some(left) => left.as_secs_f64(),
            None => usual / float(self.parts),
        }
    }

    /// Each shape once up to symmetry; none if there are too many to list.
    pub fn shapes(&self) -> Result<Option<Vec<u64>>, Stop> {
        let Self { arena, budget, options, .. } = self;
        let seconds = (self.patience() / 4.0).min(40.0 * float(options.shard.1));
        let mut count = 0;
        let counted = arena.for_each_shape(self.size, &mut |_| {
            count += 1;
            if count > MAX_SHAPES || float(count) * SECONDS_PER_SHAPE > seconds {
                Err(Stop::Size)
            } else if count % 1024 == 0 {
                budget.check()
            } else {
                Ok(())
            }
        });
        if counted == Err(Stop::Size) {
            return Ok(None);
        }
        counted?;
        let mut outlines = HashSet::default();
        let mut shapes = Vec::new();
        let mut lease = budget.lease(0)?;
        arena.for_each_shape(self.size, &mut |shape| {
            budget.check()?;
            let is_allowed = !arena.chooses || arena.allows(shape, options.contiguous);
            if is_allowed && outlines.insert(arena.outline(shape)) {
                lease.grow(200 + 40 * self.size)?;
                budget.report_visits("listing boards", outlines.len());
                shapes.push(shape);
            }
            Ok(())
        })?;
        Ok(Some(shapes))
    }

    /// Solves a candidate and keeps it if it is wanted. Returns its length, which is 0 if it has no
    /// solution or breaks the rules.
    pub fn judge(&self, candidate: Candidate, drawing: Drawing) -> Result<usize, Stop> {
        let Ok(puzzle) = Puzzle::new(&drawing.spec(self.cast)) else { return Ok(0) };
        let Some(solution) = self.solver().shortest(&puzzle)? else { return Ok(0) };
        let length = solution.length();
        let untouched = self.size - touched(&puzzle, &solution).len();
        let ticket = self.ticket(candidate.shape, untouched, &drawing);
        if !(self.options.wants_length(length) && self.finds.has_room_for(length, ticket)) {
            return Ok(length);
        }
        match &self.finds.keeper {
            Keeper::Podium(podium) => {
                if self.solver().passes(&puzzle, self.cast, self.options)?.is_some() {
                    podium.enter(length, drawing);
                }
            }
            // Solutions are counted only for the few that are rated.
            Keeper::Pool(pool) => pool.enter(length, ticket, candidate),
        }
        Ok(length)
    }

    pub fn ticket(&self, shape: u64, untouched: usize, identity: impl Hash) -> Ticket {
        Ticket::new(
            untouched,
            self.arena.is_contiguous(shape),
            self.size,
            (self.options.seed, identity),
        )
    }
}
