//! A bound for rooks and bishops that sees them block one another: no piece passes another on a
//! line.
//!
//! It requires that all pieces slide along the same two families of lines, and one goal. On each
//! line, count the most pieces that stand in the order in which the goal has them there: a longest
//! common subsequence. At the goal the counts add up to twice the pieces. A move keeps the order on
//! its own line, and joins one crossing line, so it raises the sum by one at most. What the sum
//! lacks is therefore a consistent bound.

use itertools::Itertools;

use crate::board::Node;
use crate::limits::{Budget, Lease, Stop};
use crate::search::model::{ArmyId, Demand, Direction, Model, Placement, Property, SquareId, Step};

const REQUIRES: &[Property] =
    &[Property::PebbleMoves, Property::UnitMoves, Property::TwoAxes, Property::OneGoal];

struct Line {
    squares: Vec<SquareId>,
    /// By army: which of the goal's pieces on the line are its own, as bits.
    wanted: Vec<u64>,
}

pub(crate) struct Lines {
    all: Vec<Line>,
    /// The two lines through each square.
    through: Vec<[usize; 2]>,
    pieces: usize,
    _lease: Lease,
}

impl Lines {
    /// `None` where the bound does not hold, or the goal has more than 64 pieces on a line.
    pub fn new(model: &Model, budget: &Budget, direction: Direction) -> Result<Option<Self>, Stop> {
        if !model.has(REQUIRES) {
            return Ok(None);
        }
        let demands = model.demands_of(direction);
        let mut lease = budget.lease(48 * model.squares.len())?;
        let mut lines = Vec::new();
        let mut through = vec![Vec::new(); model.squares.len()];
        for squares in model.tables[0].lines() {
            lease.grow(64 + 8 * model.armies.len())?;
            let armies =
                squares.iter().filter_map(|&square| Demand::army(demands[square])).collect_vec();
            if armies.len() > 64 {
                return Ok(None);
            }
            let mut wanted = vec![0; model.armies.len()];
            for (place, army) in armies.into_iter().enumerate() {
                wanted[army] |= 1 << place;
            }
            for &square in &squares {
                through[square].push(lines.len());
            }
            lines.push(Line { squares, wanted });
        }
        // A square that is alone on a line counts there all the same.
        for square in model.square_ids() {
            while through[square].len() < 2 {
                lease.grow(64 + 8 * model.armies.len())?;
                let wanted =
                    model.army_ids().map(|army| u64::from(demands[square] == Demand::Army(army)));
                through[square].push(lines.len());
                lines.push(Line { squares: vec![square], wanted: wanted.collect() });
            }
        }
        let through = through.into_iter().map(|pair| [pair[0], pair[1]]).collect();
        Ok(Some(Self { all: lines, through, pieces: model.piece_count(), _lease: lease }))
    }

    pub fn orders(&self) -> Orders<'_> {
        Orders {
            lines: self,
            contents: vec![None; self.through.len()],
            counts: vec![0; self.all.len()],
            bound: 0,
        }
    }
}

impl Line {
    /// The longest common subsequence, by the bit-parallel method of Crochemore and others (2001).
    fn in_order(&self, contents: &[Option<ArmyId>]) -> usize {
        let mut unmatched = u64::MAX;
        for army in self.squares.iter().filter_map(|&square| contents[square]) {
            let matches = self.wanted[army];
            unmatched = unmatched.wrapping_add(unmatched & matches) | unmatched & !matches;
        }
        unmatched.count_zeros() as usize
    }
}

/// One thread's running value of the bound.
pub(crate) struct Orders<'a> {
    lines: &'a Lines,
    contents: Vec<Option<ArmyId>>,
    /// By line.
    counts: Vec<usize>,
    bound: usize,
}

impl Orders<'_> {
    pub fn go_to(&mut self, placement: &Placement) -> usize {
        self.contents = placement.contents(self.contents.len());
        for (count, line) in self.counts.iter_mut().zip(&self.lines.all) {
            *count = line.in_order(&self.contents);
        }
        self.bound = 2 * self.lines.pieces - self.counts.iter().sum::<usize>();
        self.bound
    }

    pub fn after(&mut self, Step { from, to, .. }: Step) -> usize {
        let Lines { all: lines, through, .. } = self.lines;
        let mut bound = self.bound;
        self.contents.swap(from.index(), to.index());
        for (square, other) in [(from, to), (to, from)] {
            for line in through[square].into_iter().filter(|line| !through[other].contains(line)) {
                bound = bound + self.counts[line] - lines[line].in_order(&self.contents);
            }
        }
        self.contents.swap(from.index(), to.index());
        bound
    }
}
