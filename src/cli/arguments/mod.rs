//! The arguments that several commands share.

mod as_read;
mod board;
mod ignored;
mod labels;
mod limits;
mod values;

pub use board::{BoardArgs, InputBoard};
pub use ignored::Uses;
pub use labels::LabelArgs;
pub use limits::LimitArgs;
pub use values::{by_extension, keyword, piece};
