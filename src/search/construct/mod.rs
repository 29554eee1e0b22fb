//! Solutions that are built and then shortened, with no search of positions.

mod builder;
mod filling;
mod region;
mod runs;
mod shortener;

pub(super) use builder::Builder;
pub(super) use shortener::Shortener;
