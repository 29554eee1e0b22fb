//! Questions about one piece's move graph, in which squares are nodes and moves are edges.
//!
//! | Folder | Question |
//! |---|---|
//! | `distance` | how many moves it takes to get from one square to another |
//! | `structure` | what the graph is like: its components, cycles, centre and so on |
//! | `tour` | how to visit every square once, and in how many ways that can be done |
//! | `layout` | where to draw the squares so that the graph is easy to read |

mod distance;
mod layout;
mod structure;
mod tour;

pub use distance::{
    Avoid, DistanceMap, DistanceMethod, Journey, JourneyOptions, Meeting, MeetingOptions,
    Navigator, Route, Terrain, WalkCount,
};
pub(crate) use layout::{Point, at_origin, extent, given_or_untangled, untangled_on};
pub use structure::{Analysis, AnalyzeOptions, Centrality, Extremal, analyze};
pub use tour::{
    TourCheck, TourCount, TourOptions, TourOutcome, check_tour, count_tours, find_tour,
};
