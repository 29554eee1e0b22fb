//! A puzzle compiled for search: numbered squares, armies, move tables and compact keys.

mod army;
mod codec;
mod compiled;
mod cursor;
mod ids;
mod key;
mod legal_steps;
mod parity;
mod placement;
mod properties;
mod step;
mod symmetry;

pub(super) use army::Demand;
pub(super) use codec::with_key;
pub(super) use compiled::Model;
pub(super) use cursor::Cursor;
pub(super) use ids::{ArmyId, SquareId};
pub(super) use key::Key;
pub(super) use placement::Placement;
pub(super) use properties::{Properties, Property};
pub(super) use step::{Direction, Step};
pub(super) use symmetry::Relabelling;
