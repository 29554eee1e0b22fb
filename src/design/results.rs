//! What has been designed.

use std::sync::Arc;

use num_bigint::BigUint;

use super::cast::Cast;
use super::drawing::Drawing;
use crate::board::Square;
use crate::limits::Stop;
use crate::puzzle::{Expectation, Metric, Spec};

/// A puzzle that [`design`](crate::design) has found.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Design {
    /// Its start, as a diagram with `/` between the rows.
    pub start: String,
    /// Its goal likewise, unless that is to swap the colours.
    pub goal: Option<String>,
    /// The length of its shortest solution, which is proved.
    pub length: usize,
    /// What the length counts.
    pub metric: Metric,
    /// Its place in the pack, if levels were asked for.
    pub level: Option<Level>,
    cast: Arc<Cast>,
}

/// A puzzle's place in a pack. Levels rise by length and then by `away`, which only estimates how
/// hard people find them.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// Counted from 1.
    pub number: usize,
    /// The moves that lead away from the goal: half of what the length exceeds the assignment bound
    /// by, rounded down.
    pub away: usize,
    /// The empty squares that could each be taken away without changing the length.
    pub spare_squares: Vec<Square>,
    /// Where the pieces start of which the same is true.
    pub spare_pieces: Vec<Square>,
    /// Whether the board is in one piece to the eye.
    pub contiguous: bool,
    /// The number of distinct shortest solutions, if it was filtered on.
    pub distinct: Option<BigUint>,
}

impl Design {
    pub(super) fn new(cast: &Arc<Cast>, Drawing { start, goal }: Drawing, length: usize) -> Self {
        Self { start, goal, length, metric: cast.rules.metric, level: None, cast: cast.clone() }
    }

    /// The whole puzzle, with a title and its expected length.
    #[must_use]
    pub fn to_spec(&self) -> Spec {
        let drawing = Drawing { start: self.start.clone(), goal: self.goal.clone() };
        let mut spec = drawing.spec(&self.cast);
        let sort = if self.goal.is_some() { "puzzle" } else { "swap" };
        spec.title = Some(match &self.level {
            // A booklet can hide the answer, so the title must not give it away.
            Some(level) => format!("Level {}", level.number),
            None => format!("A {sort} in {} {}", self.length, self.metric),
        });
        spec.description = Some(self.cast.describe(&spec));
        spec.expect = Some(Expectation::Length(self.length));
        spec.meta.clone_from(&self.cast.meta);
        spec
    }

    /// A puzzle file with its `[expect]`, credited to `source`.
    #[must_use]
    pub fn to_toml(&self, source: &str) -> String {
        Spec { source: Some(source.into()), ..self.to_spec() }.to_toml()
    }
}

/// The result of [`design`](crate::design). It serialises to the JSON of `kgraph design`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Designs {
    /// Hardest first, each once up to symmetry and the exchange of colours. Levels come easiest
    /// first, and no two have the same graph and placement.
    pub puzzles: Vec<Design>,
    /// What ended the search before every candidate of the shard had been tried, if anything did.
    pub stopped: Option<Stop>,
    /// Whether more puzzles were asked for and found than fit within the memory limit. The
    /// hardest are kept.
    pub is_truncated: bool,
    pub(crate) metric: Metric,
    pub(crate) shard: (usize, usize),
}
