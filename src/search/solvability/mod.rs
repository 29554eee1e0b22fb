//! Whether a puzzle has a solution, where that can be told without a search.

mod check;
mod confinement;
pub(super) mod pebbles;
mod reason;
mod zones;

#[cfg(test)]
pub(super) use check::ZONES_DECIDE;
pub(super) use check::{Solvability, solvability};
pub use pebbles::Freedom;
pub(super) use reason::Reason;
pub(super) use zones::zones_within;
pub use zones::{Zone, zones};
