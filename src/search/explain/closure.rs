//! The positions that a certificate lists: from each end, all that its estimates do not rule out.
//!
//! The referee works out the same estimates, and checks that no other move leaves them.

use foldhash::HashSet;
use itertools::Itertools;

use super::matching::Matching;
use super::space::Space;
use crate::limits::{Budget, Stop};
use crate::search::model::{Cursor, Direction, Key, Model, Placement};

/// The most squares in all listed positions, which with their quotes stay within 256 MiB,
const MOST_CELLS: usize = 200_000_000;
/// and in all of their neighbours, which the referee goes through in about a minute.
const MOST_NEIGHBOUR_CELLS: u64 = 2_000_000_000;

pub(super) struct Estimates<'a> {
    matching: Option<&'a Matching>,
    /// Each space with its distances for the two directions.
    tables: Vec<(&'a Space, [Vec<u32>; 2])>,
}

impl<'a> Estimates<'a> {
    pub fn new(matching: Option<&'a Matching>, spaces: &[&'a Space]) -> Self {
        let table = |&space: &&'a Space| {
            let all = (0..space.kept.len()).collect_vec();
            (space, [Direction::Forward, Direction::Backward].map(|end| space.distances(end, &all)))
        };
        Self { matching, tables: spaces.iter().map(table).collect() }
    }

    /// To the goal, and to the start.
    fn of(&self, placement: &Placement) -> [i64; 2] {
        let mut sums = [0; 2];
        for (space, distances) in &self.tables {
            let number = space.number(placement);
            for (sum, distances) in sums.iter_mut().zip(distances) {
                *sum += i64::from(number.map_or(u32::MAX, |number| distances[number]));
            }
        }
        let priced =
            |direction| self.matching.map_or(0, |matching| matching.estimate(direction, placement));
        [sums[0].max(priced(Direction::Forward)), sums[1].max(priced(Direction::Backward))]
    }
}

pub(super) struct Closure<'a> {
    pub model: &'a Model,
    pub estimates: Estimates<'a>,
    /// The greatest length to rule out; `None` for all.
    pub longest: Option<i64>,
    pub is_two_sided: bool,
    /// The length of a written position.
    pub cells: usize,
}

impl Closure<'_> {
    /// Calls `list` with each position, its end and its depth.
    pub fn list<K: Key>(
        &self,
        budget: &Budget,
        list: &mut dyn FnMut(Direction, usize, &Placement) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let model = self.model;
        let most = model.tuning.certificate_positions.min(MOST_CELLS / (self.cells + 3));
        let (mut listed, mut neighbour_cells) = (0, 0);
        let mut cursor = Cursor::new(model, budget);
        let ends = [Direction::Forward, Direction::Backward];
        for direction in ends.into_iter().take(if self.is_two_sided { 2 } else { 1 }) {
            let mut layer: Vec<K> = model.origins(direction);
            let mut seen: HashSet<K> = layer.iter().cloned().collect();
            let mut lease = budget.lease(0)?;
            let mut depth = 0;
            while !layer.is_empty() {
                for key in std::mem::take(&mut layer) {
                    budget.check()?;
                    cursor.visit(&key, direction)?;
                    list(direction, depth, &cursor.placement)?;
                    listed += 1;
                    neighbour_cells += (cursor.steps.len() * (self.cells + 25)) as u64;
                    if listed + layer.len() > most || neighbour_cells > MOST_NEIGHBOUR_CELLS {
                        return Err(Stop::Size);
                    }
                    lease
                        .resize(6 * (seen.len() + cursor.steps.len()) * model.codec.key_bytes())?;
                    for &step in &cursor.steps {
                        let child = model.codec.moved(&key, step);
                        cursor.placement.apply(step);
                        if !seen.contains(&child)
                            && self.needs(direction, depth + 1, &cursor.placement)
                        {
                            seen.insert(child.clone());
                            layer.push(child);
                        }
                        cursor.placement.apply(step);
                    }
                }
                depth += 1;
                budget.report_visits("listing positions for the certificate", listed);
            }
        }
        Ok(())
    }

    fn needs(&self, direction: Direction, depth: usize, placement: &Placement) -> bool {
        let Some(longest) = self.longest else { return true };
        let is_backward = direction == Direction::Backward;
        let mut estimates = self.estimates.of(placement);
        estimates.rotate_left(is_backward.into());
        let ([ahead, behind], depth) = (estimates, crate::number::fit::<i64, _>(depth));
        depth + ahead <= longest
            && (!self.is_two_sided
                || 2 * depth + ahead - behind + i64::from(is_backward) <= longest)
    }
}
