//! Lists the positions that a short solution could pass through, as a certificate's last resort.
//!
//! An *abstraction* is a smaller puzzle, in which squares are merged into regions that only count
//! their pieces. The *referee* is the separate program that checks certificates.
//!
//! A breadth-first search from each end keeps every position that the estimates do not rule out.
//! The referee works out the same estimates, and checks that the lists are *closed*: any move that
//! leaves them leads to a position that is ruled out. `referee/positions.rs` says why that is a
//! proof.

use foldhash::HashSet;
use itertools::Itertools;

use crate::limits::{Budget, Stop};
use crate::number::fit;
use crate::search::explain::prices::PricedAssignment;
use crate::search::explain::space::StateSpace;
use crate::search::model::{Cursor, Direction, Key, Model, Placement};

/// The most characters in all listed positions. It keeps the file within the referee's 256 MiB.
const MAX_CELLS: usize = 200_000_000;
/// The most characters in all neighbours of the listed positions. The referee goes through this
/// many in about a minute.
const MAX_NEIGHBOUR_CELLS: u64 = 2_000_000_000;
/// The referee's fixed work on each neighbour counts as this many more characters.
const OVERHEAD_CELLS: usize = 25;

/// The lower bounds that the referee will work out from a certificate's prices and abstractions.
pub(super) struct RefereeEstimates<'a> {
    assignment: Option<&'a PricedAssignment>,
    abstractions: Vec<SolvedSpace<'a>>,
}

/// A state space, with the distances from each of its positions to the two ends.
struct SolvedSpace<'a> {
    space: &'a StateSpace,
    to_goal: Vec<u32>,
    to_start: Vec<u32>,
}

impl<'a> RefereeEstimates<'a> {
    pub fn new(assignment: Option<&'a PricedAssignment>, spaces: &[&'a StateSpace]) -> Self {
        let solve = |&space: &&'a StateSpace| {
            let edges = (0..space.kept.len()).collect_vec();
            let to_goal = space.distances(Direction::Forward, &edges);
            SolvedSpace { space, to_goal, to_start: space.distances(Direction::Backward, &edges) }
        };
        Self { assignment, abstractions: spaces.iter().map(solve).collect() }
    }

    /// Lower bounds on the moves from `placement` to the goal, and to the start.
    fn to_goal_and_start(&self, placement: &Placement) -> (i64, i64) {
        let (mut to_goal, mut to_start) = (0, 0);
        for solved in &self.abstractions {
            let number = solved.space.number(placement);
            let distance = |all: &[u32]| i64::from(number.map_or(u32::MAX, |number| all[number]));
            to_goal += distance(&solved.to_goal);
            to_start += distance(&solved.to_start);
        }
        if let Some(assignment) = self.assignment {
            to_goal = to_goal.max(assignment.to_goal.estimate(placement));
            to_start = to_start.max(assignment.to_start.estimate(placement));
        }
        (to_goal, to_start)
    }
}

pub(super) struct Closure<'a> {
    pub model: &'a Model,
    pub estimates: RefereeEstimates<'a>,
    /// The greatest length of solution to rule out, or `None` to rule out every length.
    pub longest: Option<i64>,
    /// Whether there is a list from the goal as well as from the start.
    pub is_two_sided: bool,
    /// The number of characters in a written position.
    pub cells: usize,
}

impl Closure<'_> {
    /// Calls `list` for each position, with the direction of the search that found it and its
    /// depth. Fails with [`Stop::Size`] if the lists would be too long for the referee.
    pub fn list<K: Key>(
        &self,
        budget: &Budget,
        list: &mut dyn FnMut(Direction, usize, &Placement) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let model = self.model;
        // In the file, each position also has two quotes and a comma.
        let max_listed = model.tuning.certificate_positions.min(MAX_CELLS / (self.cells + 3));
        let (mut listed, mut neighbour_cells) = (0, 0);
        let mut cursor = Cursor::new(model, budget);
        let directions: &[Direction] = if self.is_two_sided {
            &[Direction::Forward, Direction::Backward]
        } else {
            &[Direction::Forward]
        };
        for &direction in directions {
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
                    neighbour_cells += (cursor.steps.len() * (self.cells + OVERHEAD_CELLS)) as u64;
                    if listed + layer.len() > max_listed || neighbour_cells > MAX_NEIGHBOUR_CELLS {
                        return Err(Stop::Size);
                    }
                    // Each key is in a set and in a list, and either holds three times its contents
                    // while it doubles.
                    lease
                        .resize(6 * (seen.len() + cursor.steps.len()) * model.codec.key_bytes())?;
                    for &step in &cursor.steps {
                        let child = model.codec.moved(&key, step);
                        cursor.placement.apply(step);
                        if !seen.contains(&child)
                            && self.must_list(direction, depth + 1, &cursor.placement)
                        {
                            seen.insert(child.clone());
                            layer.push(child);
                        }
                        // Applying a step a second time takes it back.
                        cursor.placement.apply(step);
                    }
                }
                depth += 1;
                budget.report_visits("listing positions for the certificate", listed);
            }
        }
        Ok(())
    }

    /// Whether a position at `depth` could be on a short solution, and belongs to this end's list.
    fn must_list(&self, direction: Direction, depth: usize, placement: &Placement) -> bool {
        let Some(longest) = self.longest else { return true };
        let depth: i64 = fit(depth);
        let is_backward = direction == Direction::Backward;
        let (to_goal, to_start) = self.estimates.to_goal_and_start(placement);
        let (ahead, behind) = if is_backward { (to_start, to_goal) } else { (to_goal, to_start) };
        // The two lists divide the positions by the priority that `engines/bidirectional/proof.rs`
        // explains. The goal's side adds 1, so a position exactly halfway belongs to the start's
        // list.
        let is_in_own_half = 2 * depth + ahead - behind + i64::from(is_backward) <= longest;
        depth + ahead <= longest && (!self.is_two_sided || is_in_own_half)
    }
}
