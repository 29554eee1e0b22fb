//! Tells a solution on a tree as a story: which pieces go into which branch, and who passes whom.
//!
//! A *junction* is a square with three or more edges, each of which leads into a *branch*.
//! The two largest branches of a junction are its main line, and the others are its *sidings*.

use std::cmp::Reverse;

use itertools::Itertools;

use super::open_graph::OpenGraph;
use crate::board::Square;
use crate::number::counted;
use crate::puzzle::{Move, Setup};

/// With more junctions or branches than this, a story would be harder to follow than the moves.
const MAX_JUNCTIONS: usize = 4;
const MAX_BRANCHES: usize = 8;
const MAX_STEPS: usize = 20;
/// A branch is named by its squares if it is a path of up to this many.
const MAX_NAMED_SQUARES: usize = 6;

/// A move graph with no cycle and few junctions.
pub(super) struct JunctionTree<'a> {
    setup: &'a Setup,
    open: OpenGraph,
    junctions: Vec<Junction>,
}

struct Junction {
    node: usize,
    /// The nodes of each branch, from the junction outwards. The largest branch is first.
    branches: Vec<Vec<usize>>,
}

/// One piece goes through a junction. A piece is known by the square that it started on.
struct Passage {
    piece: Square,
    junction: usize,
    /// Indices of the junction's branches. `from` is `None` if the piece started on the junction.
    from: Option<usize>,
    to: usize,
    /// The pieces that wait in any of the junction's sidings, if this one goes along the main line.
    passed: Vec<Square>,
}

impl<'a> JunctionTree<'a> {
    pub fn new(setup: &'a Setup) -> Option<Self> {
        let open = OpenGraph::new(setup)?;
        let graph = &open.graph;
        let nodes = graph.nodes().filter(|&node| graph.degree(node) > 2).collect_vec();
        let is_forest = graph.edge_count() + graph.components().len() == graph.len();
        let is_simple = (1..=MAX_JUNCTIONS).contains(&nodes.len())
            && nodes.iter().all(|&node| graph.degree(node) <= MAX_BRANCHES);
        if !is_forest || !is_simple {
            return None;
        }
        let junction = |node: usize| {
            let from_junction = graph.distances([node]);
            let branch = |first: usize| {
                let from_first = graph.distances([first]);
                let beyond = graph.nodes().filter(|&it| from_first[it] < from_junction[it]);
                beyond.sorted_by_key(|&it| from_first[it]).collect_vec()
            };
            let branches = graph.neighbours(node).map(branch);
            Junction { node, branches: branches.sorted_by_key(|it| Reverse(it.len())).collect() }
        };
        let junctions = nodes.into_iter().map(junction).collect();
        Some(Self { setup, open, junctions })
    }

    fn label(&self, node: usize) -> String {
        self.setup.label(self.open.squares[node])
    }

    /// The branch's squares, such as `d4-b3-c1`, if it is a short path.
    fn path(&self, branch: &[usize]) -> Option<String> {
        let is_path = branch.iter().all(|&node| self.open.graph.degree(node) <= 2);
        (is_path && branch.len() <= MAX_NAMED_SQUARES)
            .then(|| branch.iter().map(|&node| self.label(node)).join("-"))
    }

    /// A sentence on where pieces can pass one another.
    pub fn passing_places(&self) -> String {
        let place = |Junction { node, branches }: &Junction| match branches
            .last()
            .and_then(|smallest| self.path(smallest))
        {
            Some(siding) => format!("{}, with the siding {siding}", self.label(*node)),
            None => self.label(*node),
        };
        format!(
            "The graph has no cycle, so one piece gets past another only at a junction: {}.",
            self.junctions.iter().map(place).join("; ")
        )
    }

    /// Paragraphs that describe the branches, and then numbered steps that tell the solution. There
    /// are none if no piece goes through a junction.
    pub fn story(&self, moves: &[Move]) -> Vec<String> {
        let Some(passages) = self.passages(moves).filter(|it| !it.is_empty()) else {
            return Vec::new();
        };
        let used = passages.iter().map(|passage| passage.junction).sorted().dedup();
        let mut opening = used.map(|index| self.describe(&self.junctions[index])).collect_vec();
        opening.push("Below, each piece is named after the place where it starts.".into());
        let goes_the_same_way = |one: &Passage, next: &Passage| {
            (one.junction, one.from, one.to) == (next.junction, next.from, next.to)
        };
        let steps = passages.chunk_by(goes_the_same_way).collect_vec();
        let mut paragraphs = vec![opening.join(" ")];
        for (number, step) in (1..=MAX_STEPS).zip(&steps) {
            paragraphs.push(format!("{number}. {}", self.tell(step)));
        }
        if steps.len() > MAX_STEPS {
            paragraphs.push(format!("It takes {} more such steps.", steps.len() - MAX_STEPS));
        }
        paragraphs
    }

    /// Follows the moves. `None` if one of them is not along a single edge, as a slide may not be.
    fn passages(&self, moves: &[Move]) -> Option<Vec<Passage>> {
        let mut piece_on = vec![None; self.open.squares.len()];
        for (node, _) in self.open.pieces(&self.setup.start) {
            piece_on[node] = Some(self.open.squares[node]);
        }
        // For each junction, the branch from which the piece that stands on it has come.
        let mut came_from = vec![None; self.junctions.len()];
        let mut passages = Vec::new();
        for step in moves {
            let (from, to) = (self.open.node(step.from)?, self.open.node(step.to)?);
            let piece = piece_on[from].take().filter(|_| self.open.graph.has_edge(from, to))?;
            for (index, Junction { node, branches }) in self.junctions.iter().enumerate() {
                let branch_at = |first: usize| branches.iter().position(|it| it[0] == first);
                if to == *node {
                    came_from[index] = branch_at(from);
                } else if from == *node && came_from[index] != branch_at(to) {
                    let (from, to) = (came_from[index], branch_at(to)?);
                    let is_along_main_line = from.is_some_and(|from| from < 2) && to < 2;
                    let sidings = if is_along_main_line { &branches[2..] } else { &[] };
                    let passed = sidings.iter().flatten().filter_map(|&it| piece_on[it]).collect();
                    passages.push(Passage { piece, junction: index, from, to, passed });
                }
            }
            piece_on[to] = Some(piece);
        }
        Some(passages)
    }

    fn describe(&self, Junction { node, branches }: &Junction) -> String {
        let branch = |index: usize| {
            let (name, nodes) = (self.branch_name(branches, index), &branches[index]);
            match self.path(nodes) {
                Some(_) if nodes.len() == 1 => name,
                Some(path) => format!("{name} ({path})"),
                None => format!("{name} ({})", self.setup.board.terms().count(nodes.len())),
            }
        };
        let names = (0..branches.len()).map(branch).collect_vec();
        let count = counted(branches.len(), "way");
        format!("From the junction {} there are {count}: {}.", self.label(*node), with_and(&names))
    }

    /// Such as "the d4 branch", after its first square.
    fn branch_name(&self, branches: &[Vec<usize>], index: usize) -> String {
        let sort = if index < 2 { "branch" } else { "siding" };
        format!("the {} {sort}", self.label(branches[index][0]))
    }

    /// One sentence on pieces that go the same way through a junction, one after another.
    fn tell(&self, step: &[Passage]) -> String {
        let Passage { junction, from, to, ref passed, .. } = step[0];
        let Junction { node, branches } = &self.junctions[junction];
        let movers = self.piece_names(step.iter().map(|passage| passage.piece));
        let verb = if step.len() == 1 { "goes" } else { "go" };
        let way = match from {
            None => format!("from {}", self.label(*node)),
            Some(from) if self.junctions.len() == 1 => {
                format!("from {}", self.branch_name(branches, from))
            }
            Some(from) => format!(
                "through the junction {}, from {}",
                self.label(*node),
                self.branch_name(branches, from)
            ),
        };
        let passing = match passed.len() {
            0 => String::new(),
            count => format!(
                ", past {}, which {} in {}",
                self.piece_names(passed.iter().copied()),
                if count == 1 { "waits" } else { "wait" },
                if branches.len() == 3 { "the siding" } else { "the sidings" }
            ),
        };
        let (first, rest) = movers.split_at(1);
        let into = self.branch_name(branches, to);
        format!("{}{rest} {verb} {way} into {into}{passing}.", first.to_uppercase())
    }

    /// Such as "white d4 and black b3". A piece with no colour is called by its symbol.
    fn piece_names(&self, starts: impl Iterator<Item = Square>) -> String {
        let name = |start: Square| {
            let (piece, label) =
                (self.setup.piece(self.setup.start[&start]), self.setup.label(start));
            match piece.color {
                Some(color) => format!("{color} {label}"),
                None => format!("piece {} from {label}", piece.symbol),
            }
        };
        with_and(&starts.map(name).collect_vec())
    }
}

/// Such as "a, b and c".
fn with_and(items: &[String]) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}
