//! Where answers go, and the pieces of text that several commands print.

mod file;
mod stdout;
mod text;
mod zones;

pub use file::OutputFile;
pub use stdout::Stdout;
pub use text::{SquareNamer, listed, named, wrapped};
pub use zones::{zone_in_words, zone_remarks};
