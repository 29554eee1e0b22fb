//! Breadth-first search over keys: from both ends if the goal is one position, else from the start.
//!
//! It tries every step of every position, one length after another. It requires only that the steps
//! that lead to a position can be listed: they take it back from the goal, and along its solution.

use crate::limits::Stop;
use crate::number::float;
use crate::search::engine::{Crossover, Engine, Finding, Known, Layers, NewEngine, Report, Task};
use crate::search::evidence::Evidence;
use crate::search::model::{Cursor, Direction, Key, Property, Relabelling};

const METHOD: &str = "breadth-first search";

/// What is known of the goal's surroundings.
enum FarEnd<'a, K> {
    /// They are the start's, relabelled.
    Mirrored(Relabelling),
    Searched(Layers<'a, K>),
    /// Many positions are goals, so there is nothing to search from.
    Open,
}

pub(crate) struct BreadthFirst<'a, K> {
    task: Task<'a>,
    near: Layers<'a, K>,
    far: FarEnd<'a, K>,
    /// The distinct positions reached from the start and from the goal.
    positions: [u64; 2],
    /// Every shorter length has been ruled out.
    next_length: usize,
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
        Ok(Some(Self { task, near, far, positions: [1, 1], next_length: 1, work: 0.0 }))
    }
}

impl<K: Key> Engine for BreadthFirst<'_, K> {
    /// Where the bounds say little, plain search keeps up with them, and then it earns its share.
    fn due(&self, known: &Known) -> Option<f64> {
        let tuning = &self.task.model.tuning;
        let lag = if known.guide.is_some() {
            known.lower_bound.saturating_sub(self.next_length)
        } else {
            0
        };
        let share = tuning.plain_share / (float(lag) / tuning.plain_lag).floor().exp2();
        Some(
            (self.work + self.next_cost() - tuning.plain_head_start)
                / share.max(tuning.plain_least_share),
        )
    }

    fn advance(&mut self, known: &Known) -> Result<Vec<Report>, Stop> {
        self.work += self.next_cost();
        if let Some(finding) =
            self.grow()?.map_or_else(|| self.meet(), |finding| Ok(Some(finding)))?
        {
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

    /// The end that the next length needs a layer of, if it needs one.
    fn next_end(&self) -> Option<Direction> {
        match &self.far {
            FarEnd::Mirrored(_) if self.next_length.is_multiple_of(2) => None,
            FarEnd::Searched(far) if (1..self.near.last().len()).contains(&far.last().len()) => {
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

    /// Adds that layer. If an end has none left, that settles the puzzle.
    fn grow(&mut self) -> Result<Option<Finding>, Stop> {
        let worth_counting = self.task.model.tuning.worth_counting as u64;
        match (self.next_end(), &mut self.far) {
            (None, _) => {}
            (Some(Direction::Backward), FarEnd::Searched(far)) => {
                far.grow(Direction::Backward)?;
                self.positions[1] += far.fresh_positions()? as u64;
            }
            (_, FarEnd::Searched(far))
                if far.last().is_empty() && self.near.total > worth_counting =>
            {
                return Ok(Some(Finding::exhausted(
                    METHOD,
                    self.positions[1],
                    Direction::Backward,
                )));
            }
            _ => {
                self.near.grow(Direction::Forward)?;
                self.positions[0] += self.near.fresh_positions()? as u64;
            }
        }
        self.task.budget.report_visits(METHOD, self.positions.iter().sum::<u64>());
        let is_exhausted = self.near.last().is_empty();
        Ok(is_exhausted.then(|| Finding::exhausted(METHOD, self.positions[0], Direction::Forward)))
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
