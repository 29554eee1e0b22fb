//! Greedy best-first search that prefers novelty, to find a first solution where a beam stalls.
//!
//! Where the bound does not fall, most positions differ only by idle moves in separate corners of
//! the board. A *pattern* is a step together with what stands on the squares around it. A step is
//! *novel* if its pattern has never been seen with so low a bound, and novel steps are preferred.
//! The idle moves soon run out of new patterns, and the search goes on to moves that get somewhere.
//!
//! It requires nothing, because it only finds solutions, and takes only legal steps.
//!
//! The *guide* gives a lower bound on the steps left from any position.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::{BuildHasher, Hash, Hasher};
use std::iter::successors;
use std::sync::Arc;

use foldhash::{HashMap, HashSet, fast::FixedState};
use itertools::Itertools;

use crate::limits::{Lease, Stop};
use crate::number::{fit, float};
use crate::search::bound::Guide;
use crate::search::engine::{Engine, Known, NewEngine, Report, Task};
use crate::search::model::{ArmyId, Cursor, Direction, Key, Model, Property, SquareId, Step};

/// Each step has three patterns: of the 4, 8 and 12 squares that are nearest to where it lands.
const RING: usize = 4;
const RINGS: usize = 3;

/// A step from a position of the tree.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TreeStep {
    /// The index of the position that it is made from.
    parent: u32,
    step: Step,
}

/// A step's *rating* is the guide's estimate of the distance left after it. In a queue the lowest
/// rating comes first, and then the newest parent.
type QueuedStep = (Reverse<u32>, TreeStep);

pub(crate) struct Novelty<'a, K> {
    task: Task<'a>,
    /// The first guide that it saw, so that ratings stay comparable.
    guide: Option<Arc<Guide>>,
    origins: Vec<K>,
    /// The positions that have been expanded, each with the step that led to it.
    tree: Vec<(K, Option<TreeStep>)>,
    seen: HashSet<K>,
    /// The steps not taken yet, by the size of their smallest novel pattern. The last queue has the
    /// steps that are not novel at all.
    queues: [BinaryHeap<QueuedStep>; RINGS + 1],
    /// By a pattern's hash, the lowest rating that it has had.
    patterns: HashMap<u64, u32>,
    /// The squares of the patterns around each square, worked out when first needed.
    nearest: HashMap<SquareId, Vec<SquareId>>,
    /// The number of positions and steps that have been rated.
    rated: usize,
    /// Keeps the memory of the other fields counted against the memory limit.
    lease: Lease,
}

impl<'a, K: Key> NewEngine<'a> for Novelty<'a, K> {
    const REQUIRES: &'static [Property] = &[];

    fn new(task: Task<'a>) -> Result<Option<Self>, Stop> {
        if !task.model.has_room_for_layers() {
            return Ok(None);
        }
        Ok(Some(Self {
            task,
            guide: None,
            origins: task.model.origins(Direction::Forward),
            tree: Vec::new(),
            seen: HashSet::default(),
            queues: Default::default(),
            patterns: HashMap::default(),
            nearest: HashMap::default(),
            rated: 0,
            lease: task.budget.lease(0)?,
        }))
    }
}

impl<K: Key> Engine for Novelty<'_, K> {
    /// Once there is a solution it is due only to give up its memory.
    fn due(&self, known: &Known) -> Option<f64> {
        let (model, guide) = (self.task.model, known.guide.as_ref()?);
        if known.best.is_some() {
            return self.guide.is_some().then_some(0.0);
        }
        Some(model.tuning.novelty_delay + float(self.tree.len()) * guide.to_goal.cost(model))
    }

    fn advance(&mut self, known: &Known) -> Result<Vec<Report>, Stop> {
        let Task { model, budget, .. } = self.task;
        if known.best.is_some() {
            return Ok(vec![Report::Retired]);
        }
        let Some(latest) = &known.guide else { return Ok(vec![Report::Retired]) };
        budget.report_visits("looking for a first solution", self.tree.len());
        let guide = self.guide.get_or_insert_with(|| latest.clone()).clone();
        let mut estimator = guide.to_goal.estimator();
        let mut cursor = Cursor::new(model, budget);
        let until = self.rated + model.tuning.steps_in_a_turn;
        self.reserve(model.tuning.steps_in_a_turn + model.steps_per_position.most)?;
        while self.rated < until {
            let Some((key, link)) = self.next_position() else { return Ok(vec![Report::Retired]) };
            cursor.visit(&key, Direction::Forward)?;
            if estimator.go_to(&cursor.placement) == 0 && model.is_goal(&cursor.placement) {
                return Ok(vec![Report::Solution(self.steps_through(link)), Report::Retired]);
            }
            let parent = fit(self.tree.len());
            self.tree.push((key, link));
            let contents = cursor.placement.contents(model.squares.len());
            for &step in &cursor.steps {
                budget.check()?;
                let rating = fit(estimator.estimate(step).total);
                let queue = self.note_patterns(step, rating, &contents);
                self.queues[queue].push((Reverse(rating), TreeStep { parent, step }));
            }
            self.rated += 1 + cursor.steps.len();
        }
        let is_spent = self.rated > model.tuning.most_idle_steps;
        Ok(is_spent.then_some(Report::Retired).into_iter().collect())
    }
}

impl<K: Key> Novelty<'_, K> {
    /// Leases room for `more` steps, each of which may become a position. A table that doubles
    /// holds three times its contents for a moment.
    fn reserve(&mut self, more: usize) -> Result<(), Stop> {
        let position = 2 * self.task.model.codec.key_bytes() + size_of::<Option<TreeStep>>();
        let bytes = (self.tree.len() + self.task.model.tuning.steps_in_a_turn) * position
            + (self.rated + more) * size_of::<QueuedStep>()
            + (self.patterns.len() + RINGS * more) * size_of::<(u64, u32)>();
        self.lease.resize(3 * bytes)
    }

    /// The next new position to expand, with the step to it. The queues take turns, so that none is
    /// starved.
    fn next_position(&mut self) -> Option<(K, Option<TreeStep>)> {
        let first = self.tree.len() % self.queues.len();
        loop {
            let (key, link) = if let Some(origin) = self.origins.pop() {
                (origin, None)
            } else {
                let mut order = (first..self.queues.len()).chain(0..first);
                let (_, link) = order.find_map(|queue| self.queues[queue].pop())?;
                let (parent, _) = &self.tree[link.parent as usize];
                (self.task.model.codec.moved(parent, link.step), Some(link))
            };
            if self.seen.insert(key.clone()) {
                return Some((key, link));
            }
        }
    }

    /// Records the rating under each of the step's patterns, and returns the queue that the step
    /// belongs in.
    fn note_patterns(&mut self, step: Step, rating: u32, contents: &[Option<ArmyId>]) -> usize {
        let nearest =
            self.nearest.entry(step.to).or_insert_with(|| nearest(self.task.model, step.to));
        let mut hasher = FixedState::default().build_hasher();
        (step.from, step.to).hash(&mut hasher);
        let mut queue = RINGS;
        for (size, ring) in nearest.chunks(RING).enumerate() {
            for &square in ring {
                contents[square].hash(&mut hasher);
            }
            let lowest = self.patterns.entry(hasher.finish()).or_insert(u32::MAX);
            if rating < *lowest {
                *lowest = rating;
                queue = queue.min(size);
            }
        }
        queue
    }

    fn steps_through(&self, last: Option<TreeStep>) -> Vec<Step> {
        let links = successors(last, |link| self.tree[link.parent as usize].1);
        let mut steps = links.map(|link| link.step).collect_vec();
        steps.reverse();
        steps
    }
}

/// The squares of the patterns around `centre`, nearest first.
fn nearest(model: &Model, centre: SquareId) -> Vec<SquareId> {
    let mut squares = vec![centre];
    let mut done = 0;
    while let Some(&square) = squares.get(done) {
        done += 1;
        for next in model.tables.iter().flat_map(|table| table.steps.neighbours(square)) {
            if squares.len() < RING * RINGS && !squares.contains(&next) {
                squares.push(next);
            }
        }
    }
    squares
}
