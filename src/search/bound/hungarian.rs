//! The cheapest matching of pieces to targets, repaired as pieces move (the Hungarian method).
//!
//! Each target has a price. A target is *tight* for a piece if no other is cheaper for it, counting
//! distance plus price. A matching in which every piece has a tight target is a cheapest one, so
//! after a move only the moved piece needs a new target.

use wide::i16x16;

use crate::board::Node;
use crate::number::{fit, low_bits, ones};
use crate::search::model::SquareId;

const LANES: usize = 16;
/// Sets of targets are bits of a word.
pub(super) const MAX_TARGETS: usize = 64;

const FAR: i16 = 16_000;

/// The distances from every square to each of some targets.
pub(super) struct Costs {
    targets: usize,
    vectors: usize,
    /// For each square, `vectors` vectors of distances.
    distances: Vec<i16x16>,
    /// Prices that give all of a piece's costs one parity, if every move changes each distance by
    /// 1.
    even_prices: Option<Vec<i16>>,
}

impl Costs {
    /// `columns` has each target's distances; `sides` tells each one's side of a bipartite graph.
    pub fn new(columns: &[Vec<u32>], sides: Option<Vec<bool>>) -> Self {
        let vectors = columns.len().div_ceil(LANES);
        let squares = columns[0].len();
        let distance = |square: usize, target: usize| {
            columns.get(target).and_then(|column| i16::try_from(column[square]).ok()).unwrap_or(FAR)
        };
        let vector = |index: usize| {
            i16x16::from(std::array::from_fn::<i16, LANES, _>(|lane| {
                distance(index / vectors, index % vectors * LANES + lane)
            }))
        };
        let even_prices = sides.map(|sides| sides.into_iter().map(i16::from).collect());
        Self {
            targets: columns.len(),
            vectors,
            distances: (0..squares * vectors).map(vector).collect(),
            even_prices,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.distances)
    }

    #[inline]
    fn row(&self, square: SquareId) -> &[i16x16] {
        &self.distances[square.index() * self.vectors..][..self.vectors]
    }

    #[inline]
    fn distance(&self, square: SquareId, target: usize) -> i16 {
        self.distances[square.index() * self.vectors + target / LANES].as_array()[target % LANES]
    }

    /// The targets that are nearer to `to` than to `from`.
    #[inline]
    fn nearer(&self, from: SquareId, to: SquareId) -> u64 {
        targets_where(
            self.row(to).iter().zip(self.row(from)).map(|(after, before)| after.simd_lt(*before)),
        )
    }
}

#[inline]
fn targets_where(lanes: impl Iterator<Item = i16x16>) -> u64 {
    lanes.enumerate().fold(0, |targets, (index, lanes)| {
        targets | u64::from(lanes.to_bitmask()) << (index * LANES % 64)
    })
}

pub(super) struct Matching<'a> {
    costs: &'a Costs,
    prices: [i16x16; MAX_TARGETS / LANES],
    /// The square of each matched target's piece.
    holder: [SquareId; MAX_TARGETS],
    /// The target of the piece on each occupied square.
    target_of: Vec<u8>,
    free: u64,
    /// The sum of the matched distances.
    pub total: i32,
    /// By target: those tight for its piece. Valid for the targets in `tight_known`.
    tight: [u64; MAX_TARGETS],
    tight_known: u64,
    /// By target: those that a chain of pieces changing to tight targets leads to. Valid for
    /// `chains_known`.
    chains: [u64; MAX_TARGETS],
    chains_known: u64,
}

impl<'a> Matching<'a> {
    /// A matching with no pieces yet.
    pub fn new(costs: &'a Costs) -> Self {
        let mut prices = [i16x16::splat(0); MAX_TARGETS / LANES];
        for (target, &price) in costs.even_prices.iter().flatten().enumerate() {
            prices[target / LANES].as_mut_array()[target % LANES] = price;
        }
        let target_of = vec![0; costs.distances.len() / costs.vectors];
        let free = low_bits(costs.targets);
        Self {
            costs,
            prices,
            holder: [SquareId::default(); MAX_TARGETS],
            target_of,
            free,
            total: 0,
            tight: [0; MAX_TARGETS],
            tight_known: 0,
            chains: [0; MAX_TARGETS],
            chains_known: 0,
        }
    }

    #[inline]
    pub fn remove(&mut self, square: SquareId) {
        let target = usize::from(self.target_of[square]);
        self.free |= 1 << target;
        self.total -= i32::from(self.costs.distance(square, target));
    }

    /// What the cheapest target costs a piece on `square`. It changes by one at most in a move.
    #[inline]
    pub fn potential(&self, square: SquareId) -> i16 {
        self.costs
            .row(square)
            .iter()
            .zip(&self.prices)
            .fold(i16x16::splat(i16::MAX), |least, (distances, prices)| {
                least.min(*distances + *prices)
            })
            .reduce_min()
    }

    #[inline]
    fn costing(&self, square: SquareId, cost: i16) -> u64 {
        targets_where(
            self.costs
                .row(square)
                .iter()
                .zip(&self.prices)
                .map(|(distances, prices)| (*distances + *prices).simd_eq(i16x16::splat(cost))),
        )
    }

    /// The targets that are tight for the piece that holds `target`.
    #[inline]
    fn tight_for_holder(&mut self, target: usize) -> u64 {
        let target = target % MAX_TARGETS;
        if self.tight_known >> target & 1 == 0 {
            let square = self.holder[target];
            self.tight[target] = self.costing(
                square,
                self.costs.distance(square, target)
                    + self.prices[target / LANES].as_array()[target % LANES],
            );
            self.tight_known |= 1 << target;
        }
        self.tight[target]
    }

    /// Matches a new piece, shifting others along tight targets and raising prices as needed.
    pub fn insert(&mut self, square: SquareId) {
        self.chains_known = 0;
        let mut cost = self.potential(square);
        // The holders that were asked, in order, each with the targets that it was first to offer.
        let mut asked = [(0_u8, 0_u64); MAX_TARGETS];
        loop {
            let mut count = 0;
            let direct = self.costing(square, cost);
            let mut seen = direct;
            let mut waiting = direct;
            while seen & self.free == 0 && waiting != 0 {
                let target = waiting.trailing_zeros() as usize;
                let fresh = self.tight_for_holder(target) & !seen;
                asked[count % MAX_TARGETS] = (fit(target), fresh);
                count += 1;
                seen |= fresh;
                waiting = (waiting & (waiting - 1)) | fresh;
            }
            if seen & self.free != 0 {
                let mut vacancy = (seen & self.free).trailing_zeros() as usize;
                self.free ^= 1 << vacancy;
                for &(target, offered) in asked[..count].iter().rev() {
                    if offered >> vacancy & 1 == 1 {
                        let mover = self.holder[usize::from(target)];
                        self.total -= i32::from(self.costs.distance(mover, target.into()));
                        self.assign(mover, vacancy);
                        vacancy = target.into();
                    }
                }
                self.assign(square, vacancy);
                return self.rebase_prices();
            }
            let rise = if self.costs.even_prices.is_some() { 2 } else { 1 };
            cost += rise;
            for target in ones(seen) {
                self.prices[target / LANES].as_mut_array()[target % LANES] += rise;
            }
            self.tight_known = 0;
        }
    }

    #[inline]
    fn assign(&mut self, square: SquareId, target: usize) {
        self.holder[target % MAX_TARGETS] = square;
        self.target_of[square] = fit(target);
        self.tight_known &= !(1 << target);
        self.total += i32::from(self.costs.distance(square, target));
    }

    /// Prices only rise and only their differences matter, so now and then all are lowered alike.
    #[inline]
    fn rebase_prices(&mut self) {
        const DRIFT: i16 = 4000;
        if self.prices[0].as_array()[0] > DRIFT {
            for target in 0..self.costs.targets {
                self.prices[target / LANES].as_mut_array()[target % LANES] -= DRIFT;
            }
        }
    }

    #[inline]
    fn chain_from(&mut self, target: usize) -> u64 {
        if self.chains_known >> target & 1 == 0 {
            let mut seen = 1_u64 << target;
            let mut done = 0_u64;
            while seen != done {
                let next = (seen & !done).trailing_zeros() as usize;
                if self.chains_known >> next & 1 == 1 {
                    seen |= self.chains[next];
                    done |= self.chains[next];
                } else {
                    seen |= self.tight_for_holder(next);
                    done |= 1 << next;
                }
            }
            self.chains[target] = seen;
            self.chains_known |= 1 << target;
        }
        self.chains[target]
    }

    /// By how much one move would change the total: -1, 0 or 1.
    #[inline]
    pub fn change(&mut self, from: SquareId, to: SquareId) -> i32 {
        // It falls just if the piece nears a target that it has in some cheapest matching: its
        // own, or a tight one from which a chain of exchanges leads back to its own.
        let own = usize::from(self.target_of[from]);
        let nearer = self.costs.nearer(from, to);
        if nearer >> own & 1 == 1
            || ones(nearer & self.tight_for_holder(own))
                .any(|target| self.chain_from(target) >> own & 1 == 1)
        {
            return -1;
        }
        if self.costs.even_prices.is_some() {
            return 1;
        }
        let before = self.total;
        self.remove(from);
        self.insert(to);
        let change = self.total - before;
        self.remove(to);
        self.insert(from);
        change
    }
}
