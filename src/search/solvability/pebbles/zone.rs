//! One zone: where its pieces can stand, and the orders that they can be brought into.
//!
//! A *zone* is a group of pieces that can change places only with one another.

/// The orders that the pieces of a zone can be brought into.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Freedom {
    /// The zone has a single piece, which can never get past another.
    Stuck,
    /// The pieces can go round a cycle, but keep their order on it.
    Rotation,
    /// Half of all orders, as in the 15 puzzle: those that are an even number of exchanges away
    /// once the empty square is back in its place.
    Even,
    /// A sixth of all orders. This happens only with one empty square, on the one graph of seven
    /// squares that is an exception to Wilson's theorem.
    Exceptional,
    /// Every order.
    Any,
}

/// A zone, given by the numbers of its nodes.
#[derive(Debug, Clone)]
pub(crate) struct NodeZone {
    pub freedom: Freedom,
    /// The nodes that its pieces can reach. On a cycle or in a corridor they are in order along it,
    /// and otherwise they are sorted. Zones may share nodes.
    pub nodes: Vec<usize>,
}
