//! A puzzle's reachable positions as the subject of a picture.

use std::ops::Range;

use itertools::Itertools;

use super::node_pair::NodePair;
use crate::error::Error;
use crate::limits::Budget;
use crate::number::grouped;
use crate::puzzle::{Metric, Puzzle};
use crate::search::{GraphNeeds, position_graph};

const MAX_EDGES: usize = 200_000;

/// The graph whose nodes are positions and whose edges are moves.
///
/// Positions are numbered in breadth-first order, so the start is position 0.
#[derive(Debug)]
pub(crate) struct ReachablePositions {
    /// Each position's distance from the start. The distances are in ascending order.
    pub depths: Vec<usize>,
    pub edges: Vec<NodePair>,
    /// The positions that meet the goal.
    pub goals: Vec<usize>,
    /// The positions along one shortest solution, if there is a solution.
    pub solution: Vec<usize>,
}

impl ReachablePositions {
    pub(super) fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Error> {
        let needs = GraphNeeds { most_edges: MAX_EDGES, has_names: false };
        let graph = position_graph(puzzle, needs, budget)?;
        Ok(Self {
            depths: graph.nodes.iter().map(|node| node.depth).collect(),
            goals: graph.nodes.iter().positions(|node| node.is_goal).collect(),
            edges: graph.edges,
            solution: graph.solution,
        })
    }

    /// Forgets the goals and the solution, so that the chart does not give the answer away.
    pub(super) fn hide_answer(&mut self) {
        self.goals.clear();
        self.solution.clear();
    }

    pub fn count(&self) -> usize {
        self.depths.len()
    }

    /// The positions at distance 0 from the start, then those at distance 1, and so on.
    pub fn by_depth(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        self.depths.chunk_by(PartialEq::eq).map(move |run| {
            end += run.len();
            end - run.len()..end
        })
    }

    /// Tells the reader how to read the chart.
    pub(super) fn note(&self, metric: Metric) -> String {
        let dots = match self.count() {
            1 => "The dot is the only position".into(),
            count => format!("Each dot is one of the {} positions", grouped(&count)),
        };
        let thick_line =
            if self.solution.is_empty() { "" } else { " The thick line is a shortest solution." };
        let unit = metric.unit();
        format!("{dots} that can be reached, and each line is a {unit}.{thick_line}")
    }
}
