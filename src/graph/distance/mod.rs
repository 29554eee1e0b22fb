//! Distances for one piece, on boards from one square to infinite.
//!
//! Every question goes to a [`Navigator`] (`navigator.rs`). It asks `mover.rs` where the piece can
//! go, which depends on the board (`terrain.rs`) and on other pieces (`obstacles.rs`). It then
//! measures in the cheapest way that applies:
//!
//! | File | Method |
//! |---|---|
//! | `formula.rs` | a closed form, for a knight on a board without holes |
//! | `bfs.rs` | breadth-first search of a board, which fills a grid of distances (`grid.rs`) |
//! | `window.rs` | the same on only the part of a large board that matters |
//! | `dfs.rs` | iterative deepening, if the user asks for it |
//!
//! The other files answer further questions: the shortest paths (`paths.rs`), a way through given
//! stops (`journey.rs`, `ordering.rs`), a square to meet on (`meeting.rs`), and the number of walks
//! (`walks.rs`).

mod bfs;
mod dfs;
mod formula;
mod frame;
mod grid;
mod journey;
mod map;
mod meeting;
mod mover;
mod navigator;
mod obstacles;
mod ordering;
mod paths;
mod terrain;
mod walks;
mod window;

pub use journey::{Journey, JourneyOptions};
pub use map::DistanceMap;
pub use meeting::{Meeting, MeetingOptions};
pub use navigator::{DistanceMethod, Navigator, Route};
pub use obstacles::Avoid;
pub use terrain::Terrain;
pub use walks::WalkCount;
