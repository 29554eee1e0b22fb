//! Solutions that are built and then shortened, with no search of positions.

mod builder;
mod filling;
mod runs;

pub(super) use builder::Builder;
