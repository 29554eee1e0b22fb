//! The engine that works out the bound from groups of pieces (`bound/piece_groups/`).
//!
//! It has two kinds of job. A *climb* looks for a good partition into groups of one size, which
//! gives a lower bound on the whole solution. *Tabulating* that partition gives a bound for every
//! position, which guides the searches. Both are done for ever larger groups, the cheaper job
//! first. Climbs can go on to groups whose tables would be far too large.

use crate::limits::Stop;
use crate::number::{float, whole};
use crate::search::bound::{GroupTables, LabelledPieces, Partition, Tables};
use crate::search::engine::{Engine, Known, NewEngine, Report, Task};
use crate::search::evidence::Evidence;
use crate::search::model::{Direction, Property};

const METHOD: &str = "groups of pieces";
/// The nanoseconds for each position of a climb, and for each entry of a table.
const POSITION_COST: f64 = 250.0;
const ENTRY_COST: f64 = 12.0;

#[derive(Clone, Copy)]
enum Job {
    Climb { size: usize },
    Tabulate,
}

pub(crate) struct GroupBound<'a> {
    task: Task<'a>,
    to_goal: LabelledPieces,
    to_start: LabelledPieces,
    /// The best partition for each size of group so far, from the smallest up.
    partitions: Vec<Partition>,
    /// How many of those have been tabulated.
    tabulated: usize,
    /// The estimated nanoseconds of its jobs so far.
    work: f64,
}

impl<'a> NewEngine<'a> for GroupBound<'a> {
    const REQUIRES: &'static [Property] = LabelledPieces::REQUIRES;

    fn new(task: Task<'a>) -> Result<Option<Self>, Stop> {
        let [to_goal, to_start] = [Direction::Forward, Direction::Backward]
            .map(|direction| LabelledPieces::new(task.model, direction));
        Ok(to_goal.zip(to_start).map(|(to_goal, to_start)| Self {
            task,
            to_goal,
            to_start,
            partitions: Vec::new(),
            tabulated: 0,
            work: 0.0,
        }))
    }
}

impl Engine for GroupBound<'_> {
    fn due(&self, known: &Known) -> Option<f64> {
        let (_, cost) = self.next_job()?;
        let tuning = &self.task.model.tuning;
        let due = tuning.warm_up + (self.work + cost) / tuning.group_share;
        (known.guide.is_some() && known.is_open()).then_some(due)
    }

    fn advance(&mut self, known: &Known) -> Result<Vec<Report>, Stop> {
        self.task.budget.report_visits("solving groups of pieces", whole(self.work / ENTRY_COST));
        match self.next_job() {
            Some((Job::Climb { size }, _)) => self.climb(size, known),
            Some((Job::Tabulate, cost)) => {
                self.work += cost;
                self.tabulate()
            }
            None => Ok(vec![Report::Retired]),
        }
    }
}

impl GroupBound<'_> {
    /// The cheaper of the next climb and the next tables, with its cost.
    fn next_job(&self) -> Option<(Job, f64)> {
        let climb = self.next_size().map(|size| {
            let is_free = self.to_goal.has_one_empty_square();
            let positions = if is_free { 0 } else { Partition::most_work(size) };
            (Job::Climb { size }, float(positions) * POSITION_COST)
        });
        let tabulate = self.partitions.get(self.tabulated).and_then(|partition| {
            let entries = partition.groups.iter().map(|group| group.pieces.len());
            let entries = entries.map(|size| GroupTables::entries_for(&self.to_goal, size));
            let most = float(self.task.model.tuning.most_table_entries);
            let fits = entries.clone().all(|entries| entries <= most);
            fits.then(|| (Job::Tabulate, 2.0 * entries.sum::<f64>() * ENTRY_COST))
        });
        tabulate.into_iter().chain(climb).min_by(|(_, one), (_, other)| one.total_cmp(other))
    }

    fn next_size(&self) -> Option<usize> {
        Partition::sizes(&self.to_goal).nth(self.partitions.len())
    }

    fn climb(&mut self, size: usize, known: &Known) -> Result<Vec<Report>, Stop> {
        // A climb takes the other pieces off the board, so it cannot judge the groups whose tables
        // will leave them on it.
        if self.to_goal.has_one_empty_square() {
            self.partitions.push(Partition::by_targets(&self.to_goal, size));
            return Ok(Vec::new());
        }
        let enough = known.upper_bound().unwrap_or(usize::MAX);
        let (partition, positions) =
            Partition::climbed(&self.to_goal, size, enough, self.task.budget)?;
        self.work += float(positions) * POSITION_COST;
        let bound = partition.moves();
        self.partitions.push(partition);
        Ok(vec![Report::Bound(bound, Evidence::new(METHOD).with("positions", positions))])
    }

    fn tabulate(&mut self) -> Result<Vec<Report>, Stop> {
        let Task { model, budget, .. } = self.task;
        let partition = &self.partitions[self.tabulated];
        self.tabulated += 1;
        let to_goal = GroupTables::new(&self.to_goal, partition, budget)?;
        let to_start = if let Some(exchange) = model.army_exchange() {
            to_goal.with_armies_exchanged(&exchange.armies)
        } else if self.to_start.has_one_empty_square() {
            let size = partition.groups[0].pieces.len();
            GroupTables::new(&self.to_start, &Partition::by_targets(&self.to_start, size), budget)?
        } else {
            GroupTables::new(&self.to_start, partition, budget)?
        };
        let bound = [(&to_goal, Some(&model.start)), (&to_start, model.goal.as_ref())]
            .into_iter()
            .filter_map(|(tables, origin)| Some(tables.estimator().go_to(origin?)))
            .fold(0, usize::max);
        let evidence = Evidence::new(METHOD).with("entries", to_goal.entries());
        let tables = Tables::Groups { to_goal: to_goal.into(), to_start: to_start.into() };
        Ok(vec![Report::Bound(bound, evidence), Report::Tables(tables)])
    }
}
