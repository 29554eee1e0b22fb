//! Fills the goal's squares one by one, the most remote first, pushing aside whoever is in the way.
//!
//! An *army* is a set of pieces that the search does not tell apart.
//!
//! An army's *flow* is the cheapest set of moves that would bring it to its targets on an empty
//! board. Each piece follows its army's flow where it can, and so do the pieces that it pushes.
//! Most pushes are then moves that had to be made anyway. Paths are found by Dijkstra's algorithm.
//!
//! The method may fail, and leave some squares wrong.

use std::cmp::Reverse;

use fastrand::Rng;
use itertools::Itertools;

use crate::board::{Node, UNREACHED};
use crate::limits::{Budget, Stop};
use crate::search::bound::{BucketDijkstra, MinCostFlow};
use crate::search::model::{ArmyId, Demand, Model, SquareId, Step};

/// A square is filled at most this many times, however often its piece is pushed off.
const MAX_FILLS: u8 = 4;
/// Each time, there are this many tries at bringing a piece there, because one can get stuck.
const MAX_FETCHES: u8 = 4;

/// The weights in the searches for a path. A move of the flow costs nothing. No choice of weights
/// is best on every board, so each attempt draws its own.
struct Prices {
    /// For a move that is not in the flow.
    deviation: u32,
    /// For each move that such a deviation adds to the flow's length.
    loss: u32,
    /// For a square with a piece that has to be pushed away.
    blocked: u32,
    /// For taking a piece off a square that has been filled.
    unfilling: u32,
    /// For each piece that a push moves.
    pushed: u32,
    /// For a push that ends on the pusher's own path.
    in_the_way: u32,
}

impl Prices {
    fn drawn(rng: &mut Rng) -> Self {
        Self {
            deviation: rng.u32(1..=4),
            loss: rng.u32(2..=10),
            blocked: rng.u32(1..=6),
            unfilling: rng.u32(3..=30),
            pushed: rng.u32(0..=1),
            in_the_way: rng.u32(0..=10),
        }
    }
}

pub(crate) struct GoalFiller<'a> {
    model: &'a Model,
    /// The flow of each army. There are none if the goal has open squares, or the armies are too
    /// many.
    flows: Vec<MinCostFlow<'a>>,
    prices: Prices,
    contents: Vec<Option<ArmyId>>,
    is_filled: Vec<bool>,
    /// The squares to fill, the next one last.
    waiting: Vec<SquareId>,
    search: BucketDijkstra<SquareId>,
    pub steps: Vec<Step>,
}

impl<'a> GoalFiller<'a> {
    pub fn new(model: &'a Model, flows: Vec<MinCostFlow<'a>>, rng: &mut Rng) -> Self {
        let squares = model.squares.len();
        Self {
            model,
            flows,
            prices: Prices::drawn(rng),
            contents: model.start.contents(squares),
            is_filled: vec![false; squares],
            waiting: nearest_first(model, rng),
            search: BucketDijkstra::new(squares),
            steps: Vec::new(),
        }
    }

    /// The squares that its searches have visited.
    pub fn work(&self) -> u64 {
        self.search.work + self.flows.iter().map(MinCostFlow::work).sum::<u64>()
    }

    pub fn run(&mut self, budget: &Budget) -> Result<(), Stop> {
        let mut fills = vec![0; self.contents.len()];
        while let Some(square) = self.waiting.pop() {
            budget.check()?;
            fills[square] += 1;
            if let Demand::Army(army) = self.model.demands[square]
                && fills[square] <= MAX_FILLS
            {
                self.is_filled[square] =
                    (0..MAX_FETCHES).any(|_| self.fetch(army, square).is_some());
            }
        }
        Ok(())
    }

    fn price(&self, army: ArmyId, from: SquareId, to: SquareId) -> u32 {
        match self.flows.get(army.index()) {
            Some(flow) if flow.carries(from, to) => 0,
            Some(flow) => self.prices.deviation + self.prices.loss * flow.reduced_cost(from, to),
            None => self.prices.loss,
        }
    }

    fn unfilling(&self, square: SquareId) -> u32 {
        if self.is_filled[square] { self.prices.unfilling } else { 0 }
    }

    /// Makes one move. A filled square that it leaves has to be filled again.
    fn step(&mut self, army: ArmyId, from: SquareId, to: SquareId) {
        self.contents.swap(from.index(), to.index());
        self.steps.push(Step { army, from, to });
        if let Some(flow) = self.flows.get_mut(army.index()) {
            flow.advance(from, to);
        }
        if std::mem::take(&mut self.is_filled[from]) {
            self.waiting.push(from);
        }
    }

    /// Brings the cheapest piece of `army` to `target`. `None` if there is none, or it gets stuck.
    fn fetch(&mut self, army: ArmyId, target: SquareId) -> Option<()> {
        self.search.begin(target);
        let source = loop {
            let (square, cost) = self.search.settle()?;
            if self.contents[square] == Some(army) {
                break square;
            }
            for before in self.model.table(army).steps.neighbours(square) {
                let is_blocked = self.contents[before].is_some_and(|other| other != army);
                let blocked = if is_blocked { self.prices.blocked } else { 0 };
                let price = self.price(army, before, square) + blocked + self.unfilling(before);
                self.search.offer(square, before, cost + price);
            }
        };
        let way = self.search.way_back(source).collect_vec();
        for (index, (&from, &to)) in way.iter().tuple_windows().enumerate() {
            // If a push has put a piece of the same army ahead, that piece goes on in its place.
            if self.contents[to] != Some(army) {
                self.push(to, from, &way[index + 1..])?;
                self.step(army, from, to);
            }
        }
        Some(())
    }

    /// Empties `square` without moving the `pusher`, which wants to go on along `ahead`.
    fn push(&mut self, square: SquareId, pusher: SquareId, ahead: &[SquareId]) -> Option<()> {
        self.search.begin(square);
        let gap = loop {
            let (from, cost) = self.search.settle()?;
            let Some(army) = self.contents[from] else { break from };
            for to in self.model.table(army).steps.neighbours(from).filter(|&to| to != pusher) {
                let is_in_the_way = self.contents[to].is_none() && ahead.contains(&to);
                let in_the_way = if is_in_the_way { self.prices.in_the_way } else { 0 };
                let price = self.price(army, from, to) + self.prices.pushed + in_the_way;
                self.search.offer(from, to, cost + price + self.unfilling(to));
            }
        };
        for (to, from) in self.search.way_back(gap).collect_vec().into_iter().tuple_windows() {
            self.step(self.contents[from]?, from, to);
        }
        Some(())
    }
}

/// The squares from the least remote to the most. Remoteness is a random mix of the distances to
/// the nearest square on which the goal wants no piece, and to one such square drawn at random.
fn nearest_first(model: &Model, rng: &mut Rng) -> Vec<SquareId> {
    let graph = &model.tables[0].steps;
    let room = model.square_ids().filter(|&square| model.demands[square].army().is_none());
    let room = room.collect_vec();
    let from_room = graph.distances(room.iter().copied());
    let from_one = graph.distances(rng.choice(&room).copied());
    // The weights of the two distances, and the range of the random noise that is added.
    let near_room = rng.u32(2..=8);
    let near_one = rng.u32(0..=3);
    let noise = rng.u32(1..=4);

    let mut remoteness = |square: SquareId| {
        let [room, one] = [&from_room, &from_one].map(|distances| match distances[square] {
            UNREACHED => 0,
            distance => distance,
        });
        (near_room * room + near_one * one + rng.u32(..noise), Reverse(graph.degree(square)))
    };
    model.square_ids().sorted_by_cached_key(|&square| remoteness(square)).collect()
}
