//! The interface that every search method implements, and the parts that several of them share.

mod costs;
mod finding;
mod interface;
mod known;
mod layers;
mod solutions;

pub(super) use finding::Finding;
pub(super) use interface::{Engine, NewEngine, Question, Report, Started, Task};
pub(super) use known::{Known, Trend};
pub(super) use layers::{Layers, NextLayer};
pub(super) use solutions::{Crossover, finding_from_placements};
