//! Turns the place where a search met its goal into shortest solutions.
//!
//! An exact search stores no paths, only which positions lie at which distance. `crossover` works
//! outwards from the meeting place to find the positions on shortest solutions, and `graph` joins
//! them up. The other modules pick one path through that graph, or count the paths.

mod count;
mod crossover;
mod distinct;
mod fewest_walks;
mod graph;

pub(crate) use crossover::{Crossover, finding_from_placements};
