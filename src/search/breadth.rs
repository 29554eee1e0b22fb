//! Breadth-first search over keys: from both ends if the goal is one position, else from the start.

use super::layers::{Cursor, Layers};
use super::model::{Direction, Key, Model, Relabelling};
use super::paths::{Finding, Meeting};
use crate::limits::{Budget, Stop};

/// Once the goal's side is exhausted, the start's is still counted out up to this many positions.
const WORTH_COUNTING: usize = 200_000;

/// What is known of the goal's surroundings.
enum FarEnd<'a, K> {
    /// They are the start's, relabelled.
    Mirrored(Relabelling),
    Searched(Layers<'a, K>),
    /// Many positions are goals, so there is nothing to search from.
    Open,
}

pub(super) struct BreadthFirst<'a, K> {
    model: &'a Model,
    budget: &'a Budget,
    near: Layers<'a, K>,
    far: FarEnd<'a, K>,
    /// The distinct positions reached from the start and from the goal.
    positions: [usize; 2],
    /// Every shorter length has been ruled out.
    pub next_length: usize,
}

impl<'a, K: Key> BreadthFirst<'a, K> {
    pub fn new(model: &'a Model, budget: &'a Budget) -> Result<Self, Stop> {
        let far = match (model.reversals().into_iter().next(), &model.goal) {
            (Some(reversal), _) => FarEnd::Mirrored(reversal),
            (None, Some(_)) => {
                FarEnd::Searched(Layers::new(model, budget, model.origins(Direction::Backward))?)
            }
            (None, None) => FarEnd::Open,
        };
        let near = Layers::new(model, budget, model.origins(Direction::Forward))?;
        Ok(Self { model, budget, near, far, positions: [1, 1], next_length: 0 })
    }

    pub fn stored(&self) -> usize {
        self.near.total + if let FarEnd::Searched(far) = &self.far { far.total } else { 0 }
    }

    /// The number of positions that the next layer will be made from.
    pub fn frontier(&self) -> usize {
        match &self.far {
            FarEnd::Searched(far) if !far.last().is_empty() => {
                far.last().len().min(self.near.last().len())
            }
            _ => self.near.last().len(),
        }
    }

    /// Finds the solutions of `next_length`, or rules that length out.
    pub fn advance(&mut self, count: bool) -> Result<Option<Finding>, Stop> {
        let length = self.next_length;
        match &mut self.far {
            _ if length == 0 => {}
            FarEnd::Mirrored(_) if length.is_multiple_of(2) => {}
            FarEnd::Searched(far) if (1..self.near.last().len()).contains(&far.last().len()) => {
                far.grow(Direction::Backward)?;
                self.positions[1] += far.fresh_positions()?;
            }
            FarEnd::Searched(far) if far.last().is_empty() && self.near.total > WORTH_COUNTING => {
                return Ok(Some(Finding::Exhausted {
                    positions: self.positions[1],
                    from: Direction::Backward,
                }));
            }
            _ => {
                self.near.grow(Direction::Forward)?;
                self.positions[0] += self.near.fresh_positions()?;
            }
        }
        if self.near.last().is_empty() {
            return Ok(Some(Finding::Exhausted {
                positions: self.positions[0],
                from: Direction::Forward,
            }));
        }
        self.budget.report_visits("breadth-first search", self.stored());
        let cut = if self.model.feasible_length(length) == length {
            self.cut(length)?
        } else {
            Vec::new()
        };
        if cut.is_empty() {
            self.next_length += 1;
            return Ok(None);
        }
        let is_at = |end: Direction, distance: usize, key: &K| match end {
            Direction::Forward => self.near.holds(distance, key),
            Direction::Backward => self.is_from_goal(
                &mut [Cursor::new(self.model, self.budget), Cursor::new(self.model, self.budget)],
                distance,
                key,
            ),
        };
        Meeting { length, cut, is_at: &is_at }
            .into_finding(self.model, self.budget, count)
            .map(Some)
    }

    fn cut(&self, length: usize) -> Result<Vec<(usize, K)>, Stop> {
        let depth = self.near.depth();
        let tasks: Vec<&[K]> = self.near.last().chunks(4096).collect();
        let found = self.budget.run(
            tasks.len(),
            || [Cursor::new(self.model, self.budget), Cursor::new(self.model, self.budget)],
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
                self.near.holds(distance, &self.model.codec.encode(&image.placement))
            }
            FarEnd::Searched(far) => far.holds(distance, key),
            FarEnd::Open => distance == 0 && self.model.is_goal(cursor.unpack(key)),
        }
    }
}
