//! The result of a search for a largest or a smallest set of nodes.

pub(super) struct BestSet {
    /// The best set that was found.
    pub nodes: Vec<usize>,
    /// No set does better than this size. It equals the set's size if that is proved the best.
    pub bound: usize,
}
