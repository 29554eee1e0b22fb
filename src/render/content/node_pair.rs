//! How the content of a picture names an edge or a move.

/// An edge or a move, as the indices of its two ends. A move goes from the first to the second.
///
/// The ends are squares, in reading order. Only in a chart of positions are they positions.
pub(crate) type NodePair = (usize, usize);
