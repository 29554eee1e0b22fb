//! Whether a puzzle has a solution, where that can be told without a search.
//!
//! | File | Job |
//! |---|---|
//! | `check.rs` | tries each reason why there might be no solution, simplest first |
//! | `pebbles/` | the general method, which sorts pieces into zones; it also builds solutions |
//! | `reason.rs`, `confinement.rs` | hold the reason that was found, and put it into words |
//! | `zones.rs` | lists a puzzle's zones for the public API |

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
