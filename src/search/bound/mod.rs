//! Lower bounds on the number of steps between a position and one end of the puzzle.
//!
//! Each bound is the exact length in a simpler puzzle, or is argued in a similar way, so it never
//! overestimates. Each is also *consistent*: one step lowers it by at most 1.
//!
//! | Bound | What it takes into account |
//! |---|---|
//! | `assignment` | the distance of each piece from a target |
//! | `abstraction` | pieces that wait for one another in corridors |
//! | `piece_groups` | labelled pieces that are in one another's way |
//! | `line_order` | rooks or bishops that block one another |
//!
//! `making_way` is a further bound for the `plays` metric. It is worked out for the start alone.
//!
//! A bound's tables are built once, and all threads share them. Each thread then has an *estimator*
//! of its own, which remembers one position and works out the bound of a similar position quickly.
//! `guide` combines the bounds for the searches. The other modules are algorithms that the bounds
//! use, and that some engines and `explain` use too.

mod abstraction;
mod assignment;
mod contraction;
mod dijkstra;
mod guide;
mod hungarian;
mod line_order;
mod making_way;
mod min_cost_flow;
mod piece_groups;
mod relaxed;

pub(super) use abstraction::{
    AdditiveAbstractions, GroupTable, KeptEdges, NumberedEdges, SplitClimber, best_split,
};
pub(super) use assignment::Assignment;
pub(super) use contraction::{Contraction, Crossing, GraphEdge};
pub(super) use dijkstra::BucketDijkstra;
pub(super) use guide::{Bound, Estimator, Guide, Tables};
pub(super) use making_way::making_way_bound;
pub(super) use min_cost_flow::MinCostFlow;
pub(super) use piece_groups::{GroupTables, LabelledPieces, Partition, PieceGroup};
pub(crate) use relaxed::assignment_bound;
