//! What the command line, the studio and the Python package share. It is no part of the library's
//! API, and may change in any release.

pub use crate::remedy::{Remedy, Wording};
