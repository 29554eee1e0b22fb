//! Finds, counts and checks tours. A tour visits every square once: it is a Hamiltonian path, or a
//! Hamiltonian cycle if it is *closed*. A *clue* fixes the step at which a square is visited.
//!
//! `find.rs` chooses among these methods:
//!
//! | File | Method | Good for |
//! |---|---|---|
//! | `reasons.rs` | colours, theorems, dead ends and cut squares | showing that there is no tour |
//! | `construct.rs` | joins tours of small blocks | a knight on a rectangle of any size |
//! | `rotation.rs` | Warnsdorff's rule with Pósa's rotations | other large boards |
//! | `backtracking.rs` | a complete search over edges | small boards |
//! | `count/` | dynamic programming on a frontier | counting, on narrow boards |
//! | `clues.rs`, `clauses.rs` | backtracking and a SAT solver, in turns | tours with clues |
//!
//! `check.rs` checks a user's tour, and also every tour that is found.

mod backtracking;
mod check;
mod clauses;
mod clues;
mod construct;
mod count;
mod find;
mod graph;
mod options;
mod prepare;
mod reasons;
mod rotation;

pub use check::{TourCheck, check_tour};
pub use count::{TourCount, count_tours};
pub use find::{TourOutcome, find_tour};
pub use options::TourOptions;
