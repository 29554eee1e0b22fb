//! Holds every engine, bound and reason to an oracle, on random puzzles under random tunings.
//!
//! The oracle is a plain breadth-first search that uses only the rules in `puzzle`, and nothing in
//! `search`. All seeds are fixed and no test has a time limit, so every run takes the same course.

mod arguments;
mod bounds;
mod census;
mod engines;
mod keys;
mod oracle;
mod piece_groups;
mod portfolio;
mod random;
mod random_graphs;
mod solvability;
mod support;
mod turns_and_plays;

pub(super) use random::{Drawn, rounds};
