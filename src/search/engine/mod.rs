//! The interface that every search method implements, and the parts that several of them share.

mod costs;
mod distinct;
mod finding;
mod interface;
mod layers;
mod meeting;

pub(super) use finding::Finding;
pub(super) use interface::{Engine, Enlist, Known, Report, Started, Task};
pub(super) use layers::Layers;
pub(super) use meeting::Meeting;
