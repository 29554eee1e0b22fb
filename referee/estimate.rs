//! Lower bounds on the moves between a position and either end. A move changes each by 1 at most.

use std::collections::HashSet;

use crate::abstraction::Abstraction;
use crate::certificate::{Evidence, Meter, Refusal, proved, readable};
use crate::puzzle::{Puzzle, pieces};

/// The distance where there is no way. It is beyond any sum of prices.
pub const FAR: i64 = 1 << 48;

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Start,
    Goal,
}

pub struct Estimates<'a> {
    evidence: &'a Evidence,
    /// No goal is dearer than this at `prices`.
    dearest_goal: i64,
    /// What the start costs at `prices_back`.
    start: i64,
    abstractions: Vec<Abstraction>,
}

fn total(prices: &[Vec<i32>], position: &[u8]) -> i64 {
    pieces(position).filter_map(|(square, army)| Some(i64::from(prices.get(army)?[square]))).sum()
}

fn check_prices(puzzle: &Puzzle, prices: &[Vec<i32>]) -> Result<(), Refusal> {
    let is_whole = prices.len() == puzzle.armies().len()
        && prices.iter().all(|own| own.len() == puzzle.start.len());
    readable(prices.is_empty() || is_whole, "prices need a number for each army and square")?;
    for (army, own) in prices.iter().enumerate() {
        for (from, name) in puzzle.statement.squares.iter().enumerate() {
            if puzzle.leaps(army, from).any(|to| own[from].abs_diff(own[to]) > 1) {
                return proved(false, format!("a move from {name} changes a price by more than 1"));
            }
        }
    }
    Ok(())
}

impl<'a> Estimates<'a> {
    pub fn new(puzzle: &Puzzle, evidence: &'a Evidence, meter: &Meter) -> Result<Self, Refusal> {
        check_prices(puzzle, &evidence.prices)?;
        check_prices(puzzle, &evidence.prices_back)?;
        let mut dearest_goal = 0;
        for (number, (own, army)) in (0..).zip(evidence.prices.iter().zip(&puzzle.statement.armies))
        {
            let on = |wanted: Option<u8>| {
                let squares =
                    own.iter().zip(&puzzle.wanted).filter(move |(_, other)| **other == wanted);
                squares.map(|(&price, _)| i64::from(price))
            };
            // A piece with no target may end on the dearest open square.
            let spare = army.start.iter().skip(army.goal.len());
            let dearest_open = on(None).max().unwrap_or(0);
            dearest_goal += on(Some(number)).chain(spare.map(|_| dearest_open)).sum::<i64>();
        }
        readable(evidence.abstractions.len() <= 1000, "it has more than 1,000 abstractions")?;
        let mut abstractions = Vec::new();
        let mut counted = HashSet::new();
        for outline in &evidence.abstractions {
            let abstraction = Abstraction::new(puzzle, outline, meter)?;
            proved(
                abstraction.counted.iter().all(|&edge| counted.insert(edge)),
                "an edge is counted twice",
            )?;
            abstractions.push(abstraction);
        }
        Ok(Self {
            evidence,
            dearest_goal,
            start: total(&evidence.prices_back, &puzzle.start),
            abstractions,
        })
    }

    /// The bytes that `to` handles in its abstractions.
    pub fn cost(&self) -> usize {
        self.abstractions.iter().map(Abstraction::cost).sum()
    }

    pub fn to(&self, end: End, position: &[u8]) -> i64 {
        let priced = match end {
            End::Goal => total(&self.evidence.prices, position) - self.dearest_goal,
            End::Start => total(&self.evidence.prices_back, position) - self.start,
        };
        priced.max(self.abstractions.iter().map(|abstraction| abstraction.to(end, position)).sum())
    }
}
