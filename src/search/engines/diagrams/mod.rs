//! Symbolic search: a breadth-first search whose layers are decision diagrams.
//!
//! It requires single moves that commute. On a graph of small width, what happens in one branch
//! hardly bears on another, and a diagram of some thousand nodes holds billions of positions.
//!
//! Layer k is the set of positions that some walk of just k moves leads to. Since a move can be
//! taken back, that holds all of layer k - 2 as well, which makes its diagram simpler. There is a
//! solution of length a + b just if the start's layer a and the goal's layer b meet.

mod common;
mod depths;
mod diagram;
mod engine;
mod image;
mod order;

pub(crate) use depths::count_depths;
pub(crate) use engine::DecisionDiagrams;
