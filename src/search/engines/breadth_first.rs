//! Plain breadth-first search over keys. It searches from both ends if the goal is one position,
//! and otherwise from the start.
//!
//! A *key* is a position packed into bits. An engine's *share* of the work decides how often it has
//! a turn (`engine/interface.rs`).
//!
//! Each turn settles one more length: it adds a layer at the end whose last layer is smaller, and
//! looks for a position that both ends have reached. It is right because it tries every step of
//! every position. It requires only that the steps that lead to a position can be listed, which it
//! needs for searching from the goal and for tracing a solution back.

use crate::limits::Stop;
use crate::number::float;
use crate::search::engine::{Crossover, Engine, Finding, Known, Layers, NewEngine, Report, Task};
use crate::search::evidence::Evidence;
use crate::search::model::{Cursor, Direction, Key, Property, Relabelling};

const METHOD: &str = "breadth-first search";

/// How the layers around the goal are known.
enum FarEnd<'a, K> {
    /// This relabelling exchanges the start and the goal, so the start's layers serve for both.
    Mirrored(Relabelling),
    Searched(Layers<'a, K>),
    /// Many positions are goals, so there is nothing to search from.
    Open,
}

pub(crate) struct BreadthFirst<'a, K> {
    task: Task<'a>,
    /// The layers around the start.
    near: Layers<'a, K>,
    far: FarEnd<'a, K>,
    /// The numbers of distinct positions that have been reached.
    reached_from_start: u64,
    reached_from_goal: u64,
    /// Every shorter length has been ruled out.
    next_length: usize,
    /// The estimated nanoseconds of its turns so far.
    work: f64,
}

impl<'a, K: Key> NewEngine<'a> for BreadthFirst<'a, K> {
    const REQUIRES: &'static [Property] = &[Property::KnownPredecessors];

    fn new(task: Task<'a>) -> Result<Option<Self>, Stop> {
        let Task { model, budget, .. } = task;
        if !model.has_room_for_layers() {
            return Ok(None);
        }
        let far = match (model.reversals().into_iter().next(), &model.goal) {
            (Some(reversal), _) => FarEnd::Mirrored(reversal),
            (None, Some(_)) => FarEnd::Searched(Layers::new(model, budget, Direction::Backward)?),
            (None, None) => FarEnd::Open,
        };
        let near = Layers::new(model, budget, Direction::Forward)?;
        Ok(Some(Self {
            task,
            near,
            far,
            reached_from_start: 1,
            reached_from_goal: 1,
            next_length: 1,
            work: 0.0,
        }))
    }
}

impl<K: Key> Engine for BreadthFirst<'_, K> {
    /// Its share shrinks as it falls behind the lower bound. It keeps up only where the other
    /// engines' bounds are weak, and that is just where it is needed.
    fn due(&self, known: &Known) -> Option<f64> {
        let tuning = &self.task.model.tuning;
        let lag = if known.guide.is_some() {
            known.lower_bound.saturating_sub(self.next_length)
        } else {
            0
        };
        let share = 1.0 / (float(lag) / tuning.plain_lag).floor().exp2();
        Some(
            (self.work + self.next_cost() - tuning.plain_head_start)
                / share.max(tuning.plain_least_share),
        )
    }

    fn advance(&mut self, known: &Known) -> Result<Vec<Report>, Stop> {
        self.work += self.next_cost();
        if let Some(finding) = self.grow()? {
            return Ok(vec![Report::Settled(finding)]);
        }
        if let Some(finding) = self.meet()? {
            return Ok(vec![Report::Settled(finding)]);
        }
        self.next_length += 1;
        let is_news = self.next_length > known.lower_bound;
        Ok(is_news.then(|| Report::Bound(self.next_length, self.evidence())).into_iter().collect())
    }
}

impl<K: Key> BreadthFirst<'_, K> {
    fn evidence(&self) -> Evidence {
        let far = if let FarEnd::Searched(far) = &self.far { far.total } else { 0 };
        Evidence::new(METHOD).with("positions", self.near.total + far)
    }

    /// The end that needs another layer for the next length. With mirrored ends, each layer serves
    /// two lengths, and so every other length needs none.
    fn next_end(&self) -> Option<Direction> {
        match &self.far {
            FarEnd::Mirrored(_) if self.next_length.is_multiple_of(2) => None,
            FarEnd::Searched(far)
                if !far.last().is_empty() && far.last().len() < self.near.last().len() =>
            {
                Some(Direction::Backward)
            }
            _ => Some(Direction::Forward),
        }
    }

    fn next_cost(&self) -> f64 {
        let parents = match (self.next_end(), &self.far) {
            (None, _) => 0,
            (Some(Direction::Backward), FarEnd::Searched(far)) => far.last().len(),
            _ => self.near.last().len(),
        };
        float(parents) * self.task.model.plain_cost()
    }

    /// Adds the layer that the next length needs. If an end has run out of positions, it returns
    /// the finding that there is no solution.
    fn grow(&mut self) -> Result<Option<Finding>, Stop> {
        let worth_counting = self.task.model.tuning.worth_counting as u64;
        match (self.next_end(), &mut self.far) {
            (None, _) => {}
            (Some(Direction::Backward), FarEnd::Searched(far)) => {
                far.grow(Direction::Backward)?;
                self.reached_from_goal += far.fresh_positions()? as u64;
            }
            // The goal's end has run out, and the start's end is too large to be worth finishing.
            (_, FarEnd::Searched(far))
                if far.last().is_empty() && self.near.total > worth_counting =>
            {
                return Ok(Some(Finding::exhausted(
                    METHOD,
                    self.reached_from_goal,
                    Direction::Backward,
                )));
            }
            _ => {
                self.near.grow(Direction::Forward)?;
                self.reached_from_start += self.near.fresh_positions()? as u64;
            }
        }
        self.task.budget.report_visits(METHOD, self.reached_from_start + self.reached_from_goal);
        let is_exhausted = self.near.last().is_empty();
        Ok(is_exhausted
            .then(|| Finding::exhausted(METHOD, self.reached_from_start, Direction::Forward)))
    }

    /// The solutions of `next_length`, if there are any.
    fn meet(&self) -> Result<Option<Finding>, Stop> {
        let length = self.next_length;
        if self.task.model.feasible_length(length) != length {
            return Ok(None);
        }
        let cut = self.cut(length)?;
        if cut.is_empty() {
            return Ok(None);
        }
        let is_at = |end: Direction, distance: usize, key: &K| match end {
            Direction::Forward => self.near.holds(distance, key),
            Direction::Backward => self.is_from_goal(&mut self.cursors(), distance, key),
        };
        Crossover { length, cut, is_at: &is_at }.into_finding(self.task, self.evidence()).map(Some)
    }

    fn cursors(&self) -> [Cursor<'_>; 2] {
        [(); 2].map(|()| Cursor::new(self.task.model, self.task.budget))
    }

    /// The positions of the start's last layer that lie on a solution of `length`, with their
    /// depth.
    fn cut(&self, length: usize) -> Result<Vec<(usize, K)>, Stop> {
        let depth = self.near.depth();
        let tasks: Vec<&[K]> =
            self.near.last().chunks(self.task.model.tuning.bucket_parents).collect();
        let found = self.task.budget.run(
            tasks.len(),
            || self.cursors(),
            |cursors, task| {
                let met = tasks[task]
                    .iter()
                    .filter(|key| self.is_from_goal(cursors, length - depth, key));
                Ok(met.map(|key| (depth, key.clone())).collect::<Vec<_>>())
            },
        )?;
        Ok(found.concat())
    }

    /// Whether `key` is in the goal's layer at `distance`. The cursors are scratch space.
    fn is_from_goal(
        &self,
        [cursor, image]: &mut [Cursor<'_>; 2],
        distance: usize,
        key: &K,
    ) -> bool {
        match &self.far {
            FarEnd::Mirrored(reversal) => {
                reversal.apply(cursor.unpack(key), &mut image.placement);
                self.near.holds(distance, &self.task.model.codec.encode(&image.placement))
            }
            FarEnd::Searched(far) => far.holds(distance, key),
            FarEnd::Open => distance == 0 && self.task.model.is_goal(cursor.unpack(key)),
        }
    }
}
