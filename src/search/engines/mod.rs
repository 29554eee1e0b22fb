//! The search methods. Each implements [`Engine`](super::engine::Engine), and opens with a comment
//! that says what it requires and why its answers are right.
//!
//! Their comments share some terms. An *army* is the pieces that the goal does not tell apart. A
//! *step* is what the puzzle's metric counts, which is usually one move. A *key* is a position
//! packed into bits. A *layer* is the positions at one distance from an *end* of the search, which
//! is the start or the goal. The *guide* gives lower bounds for any position. An engine's *share*
//! of the clock decides how often it has a turn, and its weights are in `tuning.rs`.

// These prove a length, or that there is no solution.
mod bidirectional;
pub(super) mod bit_arrays;
mod breadth_first;
mod deepening;
pub(super) mod diagrams;
mod timetables;

// These only find solutions.
mod beam;
mod construction;
mod novelty;
mod shortening;

// These only prepare lower bounds, which guide the others.
mod abstraction_bound;
mod assignment_bound;
mod group_bound;

pub(super) use abstraction_bound::AbstractionBound;
pub(super) use assignment_bound::AssignmentBound;
pub(super) use beam::Beam;
pub(super) use bidirectional::Bidirectional;
pub(super) use bit_arrays::BitArrays;
pub(super) use breadth_first::BreadthFirst;
pub(super) use construction::Construction;
pub(super) use deepening::IterativeDeepening;
pub(super) use diagrams::DecisionDiagrams;
pub(super) use group_bound::GroupBound;
pub(super) use novelty::Novelty;
pub(super) use shortening::Shortening;
pub(super) use timetables::Timetables;
