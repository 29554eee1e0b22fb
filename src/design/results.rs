//! The results of [`design`](crate::design).

use std::sync::Arc;

use num_bigint::BigUint;

use super::canonical::CanonicalForm;
use super::scope::SearchScope;
use super::template::PuzzleTemplate;
use crate::board::Square;
use crate::limits::Stop;
use crate::puzzle::{Expectation, GoalSquares, Metric, Puzzle, Spec};

/// A puzzle that [`design`](crate::design) has found. Use [`Self::to_spec`] to solve or draw it,
/// and [`Self::to_toml`] to save it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Design {
    /// Its start, as a diagram with `/` between the rows. On a graph it is a placement, such as
    /// `W=a,b B=f,g`.
    pub start: String,
    /// Its goal in the same form, or `None` if the goal is to swap the colours.
    pub goal: Option<String>,
    /// The length of its shortest solution, which is proved.
    pub length: usize,
    /// What the length counts.
    pub metric: Metric,
    /// Its place in the pack, if levels were asked for.
    pub level: Option<Level>,
    template: Arc<PuzzleTemplate>,
    /// On a graph, the diagrams that `start` and `goal` were made from.
    diagrams: Option<Box<CanonicalForm>>,
}

/// A puzzle's place in a pack. Levels rise by length and then by `away`, which only estimates how
/// hard people find them.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// Counted from 1.
    pub number: usize,
    /// How many moves lead away from the goal: `(length - bound) / 2`, rounded down. The bound is
    /// the length that the puzzle would have if pieces could pass through one another.
    pub away: usize,
    /// The empty squares that could each be taken away without changing the length.
    pub spare_squares: Vec<Square>,
    /// The start squares of the pieces that could each be taken away without changing the length.
    pub spare_pieces: Vec<Square>,
    /// Whether the board's squares are all joined side to side.
    pub contiguous: bool,
    /// The number of distinct shortest solutions, if
    /// [`DesignOptions::distinct`](crate::DesignOptions::distinct) was set.
    pub distinct: Option<BigUint>,
}

impl Design {
    pub(super) fn new(template: &Arc<PuzzleTemplate>, form: CanonicalForm, length: usize) -> Self {
        let diagrams = template.graph.is_some().then(|| Box::new(form.clone()));
        let (start, goal) = match &diagrams {
            Some(diagrams) => placements(&template.with_walls(diagrams.to_spec(template))),
            None => (form.start, form.goal),
        };
        let metric = template.rules.metric;
        Self { start, goal, length, metric, level: None, template: template.clone(), diagrams }
    }

    /// The whole puzzle, with a title and its expected length.
    #[must_use]
    pub fn to_spec(&self) -> Spec {
        let form = CanonicalForm { start: self.start.clone(), goal: self.goal.clone() };
        let mut spec = self.diagrams.as_deref().unwrap_or(&form).to_spec(&self.template);
        let sort = if self.goal.is_some() { "puzzle" } else { "swap" };
        spec.title = Some(match &self.level {
            // A booklet can hide the answer, so the title must not give it away.
            Some(level) => format!("Level {}", level.number),
            None => format!("A {sort} in {} {}", self.length, self.metric),
        });
        let puzzle = Puzzle::new(&spec).ok();
        spec.description = puzzle.map(|it| it.goal.in_words(&it.setup, GoalSquares::Named));
        let mut spec = self.template.with_walls(spec);
        spec.expect = Some(Expectation::Length(self.length));
        spec.meta.clone_from(&self.template.meta);
        spec
    }

    /// The text of a puzzle file, with the length under `[expect]` and `source` as its credit.
    #[must_use]
    pub fn to_toml(&self, source: &str) -> String {
        Spec { source: Some(source.into()), ..self.to_spec() }.to_toml()
    }
}

/// The start and any goal of `spec`, each as a placement.
fn placements(spec: &Spec) -> (String, Option<String>) {
    let Ok(puzzle) = Puzzle::new(spec) else { unreachable!("a design has been solved") };
    (puzzle.start().to_string(), spec.goal.is_some().then(|| puzzle.goal_placement()))
}

/// The result of [`design`](crate::design). It serialises to the JSON of `kgraph design`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Designs {
    /// The puzzles, hardest first, each once up to symmetry and the exchange of colours. The levels
    /// of a pack come easiest first instead, and no two have the same graph and placement.
    pub puzzles: Vec<Design>,
    /// `None` if every placement of the shard was tried. Otherwise it is the limit that ended the
    /// search. The lengths are still proved, but there may be harder puzzles.
    pub stopped: Option<Stop>,
    /// Whether more puzzles were asked for and found than fit within the memory limit. The
    /// hardest are kept.
    pub is_truncated: bool,
    pub(crate) metric: Metric,
    pub(crate) shard: (usize, usize),
    pub(crate) searched: SearchScope,
}
