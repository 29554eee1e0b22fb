//! Every engine, bound and reason against a plain breadth-first search through the rules of
//! `puzzle`.

mod arguments;
mod bounds;
mod corridors;
mod engines;
mod plain;
mod reasons;

use std::ops::RangeInclusive;

use fastrand::Rng;

pub(super) use self::plain::rounds;
use super::model::Model;
use super::solvability::{Solvability, solvability};
use super::tuning::Tuning;
use crate::limits::{Budget, Limits};
use crate::number::float;
use crate::puzzle::{Move, Puzzle, Verdict};

/// A value of [`Tuning`], drawn evenly on a logarithmic scale.
pub(super) trait Drawn: Sized {
    fn draw(rng: &mut Rng, range: RangeInclusive<Self>) -> Self;
}

impl Drawn for f64 {
    fn draw(rng: &mut Rng, range: RangeInclusive<Self>) -> Self {
        range.start() * (range.end() / range.start()).powf(rng.f64())
    }
}

impl Drawn for usize {
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is in range")]
    fn draw(rng: &mut Rng, range: RangeInclusive<Self>) -> Self {
        f64::draw(rng, float(*range.start())..=float(*range.end())).round() as Self
    }
}

fn one_thread() -> Budget {
    Budget::new(&Limits::default().threads(1))
}

fn tuned_model(puzzle: &Puzzle, tuning: &Tuning) -> Option<Model> {
    let model = Model::new(&puzzle.setup, Some(&puzzle.goal), tuning, &one_thread()).unwrap();
    let solvability = solvability(puzzle, &model, &one_thread()).unwrap();
    (!matches!(solvability, Solvability::Impossible(_))).then_some(model)
}

/// `None` if a reason settles the puzzle, so that no engine would see it.
fn model(puzzle: &Puzzle) -> Option<Model> {
    tuned_model(puzzle, &Tuning::USUAL)
}

fn replayed_length(puzzle: &Puzzle, moves: &[Move]) -> usize {
    let Verdict::Valid(solution) = puzzle.verify(moves) else { panic!("{moves:?} is no solution") };
    solution.length()
}
