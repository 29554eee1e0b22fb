//! The cheapest matching of pieces to targets, repaired as pieces move (the Hungarian method).
//!
//! Each target has a *price*. The *cost* of a target to a piece is its distance plus its price, and
//! a target is *tight* for a piece if no other target costs that piece less. A full matching in
//! which every piece has a tight target has the least total distance, because all full matchings
//! pay the same prices. So after a move, only the moved piece needs a new target.
//!
//! The piece that is matched to a target is that target's *holder*. Distances and prices are stored
//! in SIMD vectors, with one lane for each target. A set of targets is the bits of a `u64`.

use wide::i16x16;

use crate::board::Node;
use crate::number::{fit, low_bits, ones};
use crate::search::model::SquareId;

const LANES: usize = 16;
/// A set of targets must fit in a `u64`. An index is sometimes taken modulo this number only to
/// spare a bounds check.
pub(super) const MAX_TARGETS: usize = 64;

/// The distance of a target that cannot be reached, and of a lane that has no target.
const FAR: i16 = 16_000;

/// The distances from every square to each of some targets.
pub(super) struct TargetDistances {
    targets: usize,
    /// The number of vectors that one square's distances take.
    vectors: usize,
    /// The vectors of the first square, then those of the second, and so on.
    distances: Vec<i16x16>,
    /// On a bipartite graph: a first price of 0 or 1 for each target, according to its side. With
    /// these prices, the costs of all targets to one piece have the same parity.
    parity_prices: Option<Vec<i16>>,
}

impl TargetDistances {
    /// `columns[target][square]` is a distance. If the graph is bipartite, and each target is one
    /// square, then `sides` has the side of each target.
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
        let parity_prices = sides.map(|sides| sides.into_iter().map(i16::from).collect());
        Self {
            targets: columns.len(),
            vectors,
            distances: (0..squares * vectors).map(vector).collect(),
            parity_prices,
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

/// The set of the targets whose lanes are true in the results of a comparison.
#[inline]
fn targets_where(lanes: impl Iterator<Item = i16x16>) -> u64 {
    lanes.enumerate().fold(0, |targets, (index, lanes)| {
        targets | u64::from(lanes.to_bitmask()) << (index * LANES % 64)
    })
}

/// A matching in which every piece has a tight target.
pub(super) struct Matching<'a> {
    table: &'a TargetDistances,
    prices: [i16x16; MAX_TARGETS / LANES],
    /// The square of each matched target's holder.
    holder: [SquareId; MAX_TARGETS],
    /// The target of the piece on each occupied square.
    target_of: Vec<u8>,
    /// The targets that have no holder.
    free: u64,
    /// The sum of the matched distances.
    pub total: i32,
    /// The cache of [`Self::tight_for_holder`]. It is valid for the targets in `tight_known`.
    tight: [u64; MAX_TARGETS],
    tight_known: u64,
    /// The cache of [`Self::chain_from`]. It is valid for the targets in `chains_known`.
    chains: [u64; MAX_TARGETS],
    chains_known: u64,
}

impl<'a> Matching<'a> {
    /// A matching with no pieces yet.
    pub fn new(table: &'a TargetDistances) -> Self {
        let mut prices = [i16x16::splat(0); MAX_TARGETS / LANES];
        for (target, &price) in table.parity_prices.iter().flatten().enumerate() {
            prices[target / LANES].as_mut_array()[target % LANES] = price;
        }
        let target_of = vec![0; table.distances.len() / table.vectors];
        let free = low_bits(table.targets);
        Self {
            table,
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

    /// Takes the piece on `square` out of the matching, which frees its target.
    #[inline]
    pub fn remove(&mut self, square: SquareId) {
        let target = usize::from(self.target_of[square]);
        self.free |= 1 << target;
        self.total -= i32::from(self.table.distance(square, target));
    }

    /// What the cheapest target costs a piece on `square`. It changes by one at most in a move.
    #[inline]
    fn potential(&self, square: SquareId) -> i16 {
        self.table
            .row(square)
            .iter()
            .zip(&self.prices)
            .fold(i16x16::splat(i16::MAX), |least, (distances, prices)| {
                least.min(*distances + *prices)
            })
            .reduce_min()
    }

    /// The targets that cost a piece on `square` exactly `cost`.
    #[inline]
    fn costing(&self, square: SquareId, cost: i16) -> u64 {
        targets_where(
            self.table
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
                self.table.distance(square, target)
                    + self.prices[target / LANES].as_array()[target % LANES],
            );
            self.tight_known |= 1 << target;
        }
        self.tight[target]
    }

    /// Adds a piece on `square` to the matching.
    ///
    /// This searches for an augmenting path: the new piece takes a tight target, whose holder moves
    /// to another tight target, and so on until a free target is taken. If there is no such path,
    /// all targets that the search has seen become dearer, and the search begins again.
    pub fn insert(&mut self, square: SquareId) {
        self.chains_known = 0;
        let mut cost = self.potential(square);
        // The targets that the search has visited, in order. Each comes with the set of targets
        // that were first seen from it, as being tight for its holder.
        let mut visits = [(0_u8, 0_u64); MAX_TARGETS];
        loop {
            let mut visit_count = 0;
            let mut seen = self.costing(square, cost);
            let mut waiting = seen;
            while seen & self.free == 0 && waiting != 0 {
                let target = waiting.trailing_zeros() as usize;
                let fresh = self.tight_for_holder(target) & !seen;
                visits[visit_count % MAX_TARGETS] = (fit(target), fresh);
                visit_count += 1;
                seen |= fresh;
                // This clears the lowest bit, which is `target`, and adds the new targets.
                waiting = (waiting & (waiting - 1)) | fresh;
            }
            if seen & self.free != 0 {
                // Follow the path backwards, and move each holder on to the next target.
                let mut vacancy = (seen & self.free).trailing_zeros() as usize;
                self.free ^= 1 << vacancy;
                for &(target, first_seen) in visits[..visit_count].iter().rev() {
                    if first_seen >> vacancy & 1 == 1 {
                        let mover = self.holder[usize::from(target)];
                        self.total -= i32::from(self.table.distance(mover, target.into()));
                        self.assign(mover, vacancy);
                        vacancy = target.into();
                    }
                }
                self.assign(square, vacancy);
                return self.rebase_prices();
            }
            // Where all costs have the same parity, a rise of 1 could make no new target tight.
            let rise = if self.table.parity_prices.is_some() { 2 } else { 1 };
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
        self.total += i32::from(self.table.distance(square, target));
    }

    /// Lowers all prices by the same amount now and then, so that they do not overflow. Only their
    /// differences matter.
    #[inline]
    fn rebase_prices(&mut self) {
        const DRIFT: i16 = 4000;
        if self.prices[0].as_array()[0] > DRIFT {
            for target in 0..self.table.targets {
                self.prices[target / LANES].as_mut_array()[target % LANES] -= DRIFT;
            }
        }
    }

    /// The targets at which a chain of exchanges from `target` can end. In such a chain, the holder
    /// of `target` takes another tight target, whose holder does the same, and so on.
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

    /// How much the total would change if the piece on `from` moved to `to`: -1, 0 or 1.
    #[inline]
    pub fn change(&mut self, from: SquareId, to: SquareId) -> i32 {
        // The total falls if and only if the piece nears a target that it holds in some cheapest
        // matching. Such a target is either the piece's own, or a tight one from which a chain of
        // exchanges leads back to the piece's own.
        let own = usize::from(self.target_of[from]);
        let nearer = self.table.nearer(from, to);
        if nearer >> own & 1 == 1
            || ones(nearer & self.tight_for_holder(own))
                .any(|target| self.chain_from(target) >> own & 1 == 1)
        {
            return -1;
        }
        if self.table.parity_prices.is_some() {
            // On a bipartite graph, every move changes the parity of the total.
            return 1;
        }
        // Otherwise the move is tried, and taken back.
        let before = self.total;
        self.remove(from);
        self.insert(to);
        let change = self.total - before;
        self.remove(to);
        self.insert(from);
        change
    }
}
