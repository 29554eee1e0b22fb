//! Lower bounds on the number of moves between a position and either end of the puzzle.
//!
//! An estimate is the greater of two bounds, and a move changes it by 1 at most.
//!
//! - **Prices.** Each square has a price for each army, and a position's price is the sum over its
//!   pieces. No move changes a price by more than 1. So it takes at least as many moves to reach an
//!   end as the position's price is above that end's price.
//! - **Abstractions.** Each gives a bound on the moves along its own counted edges. No edge is
//!   counted twice, so these bounds add up. `abstraction.rs` explains them.
//!
//! An *army* is a set of pieces that the goal does not tell apart.

use std::collections::HashSet;

use crate::abstraction::Abstraction;
use crate::certificate::Evidence;
use crate::puzzle::{End, Puzzle, pieces};
use crate::refusal::{Meter, Refusal, proved, readable};

pub struct Estimates<'a> {
    evidence: &'a Evidence,
    /// Under `prices`, no position that meets the goal has a higher price than this.
    goal_price: i64,
    /// The price of the start under `prices_back`.
    start_price: i64,
    abstractions: Vec<Abstraction>,
}

/// The price of a position, which is 0 if the certificate has no prices.
fn total(prices: &[Vec<i32>], position: &[u8]) -> i64 {
    pieces(position).filter_map(|(square, army)| Some(i64::from(prices.get(army)?[square]))).sum()
}

/// Checks that there are either no prices or all of them, and that no move changes one by more than
/// 1.
fn check_prices(puzzle: &Puzzle, prices: &[Vec<i32>]) -> Result<(), Refusal> {
    let is_whole = prices.len() == puzzle.armies().len()
        && prices.iter().all(|own| own.len() == puzzle.start.len());
    readable(prices.is_empty() || is_whole, "prices need a number for each army and square")?;
    for (army, own) in prices.iter().enumerate() {
        for (from, name) in puzzle.statement.names().iter().enumerate() {
            if puzzle.leaps(army, from).any(|to| own[from].abs_diff(own[to]) > 1) {
                let name = name.escape_debug();
                return proved(false, format!("a move from {name} changes a price by more than 1"));
            }
        }
    }
    Ok(())
}

/// An upper bound on the price of any position that meets the goal.
fn goal_price(puzzle: &Puzzle, prices: &[Vec<i32>]) -> i64 {
    let mut total = 0;
    for (number, (prices, army)) in (0..).zip(prices.iter().zip(&puzzle.statement.armies)) {
        let prices_where = |wanted: Option<u8>| {
            let squares = prices.iter().zip(&puzzle.wanted);
            squares.filter(move |(_, other)| **other == wanted).map(|(&price, _)| i64::from(price))
        };
        total += prices_where(Some(number)).sum::<i64>();
        // A piece with no target may end on the dearest of the squares that accept anything.
        let dearest_open = prices_where(None).max().unwrap_or(0);
        for _spare_piece in army.goal.len()..army.start.len() {
            total += dearest_open;
        }
    }
    total
}

impl<'a> Estimates<'a> {
    /// Checks the prices, and solves the abstractions.
    pub fn new(puzzle: &Puzzle, evidence: &'a Evidence, meter: &Meter) -> Result<Self, Refusal> {
        check_prices(puzzle, &evidence.prices)?;
        check_prices(puzzle, &evidence.prices_back)?;
        readable(evidence.abstractions.len() <= 1000, "it has more than 1,000 abstractions")?;
        let mut abstractions = Vec::new();
        let mut counted = HashSet::new();
        for stated in &evidence.abstractions {
            let abstraction = Abstraction::new(puzzle, stated, meter)?;
            proved(
                abstraction.counted.iter().all(|&edge| counted.insert(edge)),
                "an edge is counted twice",
            )?;
            abstractions.push(abstraction);
        }
        Ok(Self {
            evidence,
            goal_price: goal_price(puzzle, &evidence.prices),
            start_price: total(&evidence.prices_back, &puzzle.start),
            abstractions,
        })
    }

    /// The work of one call of [`Self::to`], for the [`Meter`].
    pub fn work(&self) -> usize {
        self.abstractions.iter().map(Abstraction::work).sum()
    }

    /// A lower bound on the number of moves between `position` and `end`.
    pub fn to(&self, end: End, position: &[u8]) -> i64 {
        let priced = match end {
            End::Goal => total(&self.evidence.prices, position) - self.goal_price,
            End::Start => total(&self.evidence.prices_back, position) - self.start_price,
        };
        priced.max(self.abstractions.iter().map(|abstraction| abstraction.to(end, position)).sum())
    }
}
