//! Search over the positions of many pieces. `docs/search.md` describes the methods.
//!
//! Each module below uses only those that are listed before it.
//!
//! | Module | Its job |
//! |---|---|
//! | `tuning`, `evidence` | every weight and cap of the search; what a proof rests on |
//! | `model` | a puzzle compiled for search: positions, steps, and the puzzle's properties |
//! | `solvability` | whether there is a solution, where that can be told without a search |
//! | `bound` | lower bounds on the number of steps that are left |
//! | `engine` | the interface of a search method, and the parts that several methods share |
//! | `engines` | the search methods, one to a file or folder |
//! | `solve` | runs the engines side by side, and checks their answer |
//! | `census` | visits all reachable positions, to count, measure or draw them |
//! | `explain` | finds an argument that a person can follow, and a certificate for the referee |

mod bound;
mod census;
mod engine;
mod engines;
mod evidence;
mod explain;
mod model;
mod solvability;
mod solve;
#[cfg(test)]
mod tests;
mod tuning;

pub(crate) use bound::assignment_bound;
pub use census::{Census, Diameter, SurveyOptions, explore, survey};
pub(crate) use census::{GraphNeeds, PositionNode, position_graph};
pub use evidence::Evidence;
pub(crate) use explain::Argument;
pub use explain::{Certificate, ExplainOptions, Explanation, explain};
pub use solvability::{Freedom, Zone, zones};
pub use solve::{Answer, Method, Outcome, SolveOptions, answer, solve};
