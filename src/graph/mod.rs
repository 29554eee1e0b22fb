//! Questions about one move graph: distances, structure, tours and layout.

mod distance;
mod layout;
mod structure;
mod tour;

pub use distance::{
    Avoid, DistanceMap, DistanceMethod, Journey, JourneyOptions, Meeting, MeetingOptions,
    Navigator, Route, Terrain, WalkCount,
};
pub(crate) use layout::{Point, at_origin, extent, untangled_on};
pub use structure::{Analysis, AnalyzeOptions, Centrality, Extremal, analyze};
pub use tour::{
    TourCheck, TourCount, TourOptions, TourOutcome, check_tour, count_tours, find_tour,
};
