//! The search methods. Each implements [`Engine`](super::engine::Engine), and opens with a comment
//! that says what it requires and why its answers are right.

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
mod crowding_bound;

pub(super) use abstraction_bound::Abstractor;
pub(super) use assignment_bound::Assigner;
pub(super) use beam::Beam;
pub(super) use bidirectional::Bidirectional;
pub(super) use bit_arrays::BitArrays;
pub(super) use breadth_first::BreadthFirst;
pub(super) use construction::Builder;
pub(super) use crowding_bound::CrowdingBuilder;
pub(super) use deepening::Deepening;
pub(super) use diagrams::Symbolic;
pub(super) use novelty::Novelty;
pub(super) use shortening::Shortener;
pub(super) use timetables::Timetables;
