//! Symbolic search: a breadth-first search whose layers are decision diagrams.
//!
//! It requires single moves that commute. On a narrow graph, what happens in one branch hardly
//! bears on another, and a diagram of a few thousand nodes can hold billions of positions.
//!
//! Here layer `k` is the set of positions that some sequence of exactly `k` moves leads to. A move
//! can be made and taken back, so that includes all of layer `k - 2`, which makes its diagram
//! simpler. There is a solution of length `a + b` just if the start's layer `a` and the goal's
//! layer `b` have a position in common.
//!
//! | File | Job |
//! |---|---|
//! | `diagram.rs` | stores sets of positions, and forms their unions |
//! | `order.rs` | chooses the order of the squares, which decides the diagrams' size |
//! | `image.rs` | makes one layer from the one before |
//! | `intersection.rs` | finds the positions that two layers have in common |
//! | `engine.rs` | searches from both ends, for `solve` |
//! | `depths.rs` | counts the positions at each distance, for `explore` |

mod depths;
mod diagram;
mod engine;
mod image;
mod intersection;
mod order;

pub(crate) use depths::count_depths;
pub(crate) use engine::DecisionDiagrams;
