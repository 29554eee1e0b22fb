//! Where answers go, and the pieces of text that several commands print.

mod file;
mod stdout;
mod text;
mod zones;

pub use file::OutputFile;
pub use stdout::Stdout;
pub use text::wrapped;
pub use zones::zone_remarks;
