//! The bound from the order on lines, for rooks or bishops. It uses the fact that no piece can pass
//! another on a line.
//!
//! It requires that all pieces slide along the same two families of lines, and one goal. On each
//! line, count the most pieces that stand in the order in which the goal has them there: a longest
//! common subsequence. If a line has `B W W` and the goal wants `W W B`, its count is 2.
//!
//! Each piece is on two lines, so at the goal the counts add up to twice the number of pieces. A
//! move keeps the order on the line that it runs along, and brings the piece to one new line, so it
//! raises the sum by one at most. What the sum still lacks is therefore a consistent bound.
//!
//! An *army* is a set of pieces that the search does not tell apart.

use itertools::Itertools;

use crate::board::Node;
use crate::limits::{Budget, Lease, Stop};
use crate::search::model::{ArmyId, Demand, Direction, Model, Placement, Property, SquareId, Step};

const REQUIRES: &[Property] =
    &[Property::PebbleMoves, Property::UnitMoves, Property::TwoAxes, Property::OneGoal];

/// The memory for the list of the lines through one square.
const BYTES_PER_SQUARE: usize = 48;

struct Line {
    squares: Vec<SquareId>,
    /// Bit `i` of `wanted[army]` is set if the goal's `i`th piece on this line is of that army.
    wanted: Vec<u64>,
}

pub(crate) struct LineOrder {
    lines: Vec<Line>,
    /// The two lines through each square.
    through: Vec<[usize; 2]>,
    pieces: usize,
    /// Keeps the memory of the other fields counted against the memory limit.
    _lease: Lease,
}

impl LineOrder {
    /// Returns `None` if the bound does not apply, or the goal has more than 64 pieces on a line.
    pub fn new(model: &Model, budget: &Budget, direction: Direction) -> Result<Option<Self>, Stop> {
        if !model.has(REQUIRES) {
            return Ok(None);
        }
        let demands = model.demands_of(direction);
        let mut lease = budget.lease(BYTES_PER_SQUARE * model.squares.len())?;
        let bytes_per_line = Line::FIXED_BYTES + size_of::<u64>() * model.armies.len();
        let mut lines = Vec::new();
        let mut through = vec![Vec::new(); model.squares.len()];
        for squares in model.tables[0].lines() {
            lease.grow(bytes_per_line)?;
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
        // The table of moves leaves out lines of a single square, but the sum needs them.
        for square in model.square_ids() {
            while through[square].len() < 2 {
                lease.grow(bytes_per_line)?;
                let wanted =
                    model.army_ids().map(|army| u64::from(demands[square] == Demand::Army(army)));
                through[square].push(lines.len());
                lines.push(Line { squares: vec![square], wanted: wanted.collect() });
            }
        }
        let through = through.into_iter().map(|pair| [pair[0], pair[1]]).collect();
        Ok(Some(Self { lines, through, pieces: model.piece_count(), _lease: lease }))
    }

    pub fn estimator(&self) -> LineOrderEstimator<'_> {
        LineOrderEstimator {
            tables: self,
            contents: vec![None; self.through.len()],
            counts: vec![0; self.lines.len()],
            bound: 0,
        }
    }
}

impl Line {
    /// The memory of a line, besides the contents of `wanted`.
    const FIXED_BYTES: usize = 64;

    /// The length of the longest common subsequence of the line's pieces and the goal's, by the
    /// bit-parallel method of Crochemore and others (2001).
    fn in_order(&self, contents: &[Option<ArmyId>]) -> usize {
        let mut unmatched = u64::MAX;
        for army in self.squares.iter().filter_map(|&square| contents[square]) {
            let matches = self.wanted[army];
            unmatched = unmatched.wrapping_add(unmatched & matches) | unmatched & !matches;
        }
        unmatched.count_zeros() as usize
    }
}

/// Evaluates the bound for one thread.
pub(crate) struct LineOrderEstimator<'a> {
    tables: &'a LineOrder,
    /// What stands on each square in the current position.
    contents: Vec<Option<ArmyId>>,
    /// The number of pieces that are in order on each line.
    counts: Vec<usize>,
    bound: usize,
}

impl LineOrderEstimator<'_> {
    /// Makes `placement` the current position, and returns its bound.
    pub fn go_to(&mut self, placement: &Placement) -> usize {
        self.contents = placement.contents(self.contents.len());
        for (count, line) in self.counts.iter_mut().zip(&self.tables.lines) {
            *count = line.in_order(&self.contents);
        }
        self.bound = 2 * self.tables.pieces - self.counts.iter().sum::<usize>();
        self.bound
    }

    /// The bound of the position that `step` leads to. Only the line that the piece leaves and the
    /// line that it joins are counted again.
    pub fn after(&mut self, Step { from, to, .. }: Step) -> usize {
        let LineOrder { lines, through, .. } = self.tables;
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
