//! Puts an argument into sentences and tables.

use itertools::Itertools;

use super::argument::{Argument, CrossedEdges, GroupMoves, PieceRoute};
use super::explanation::Explanation;
use crate::board::{Adjacency, Movement, Square};
use crate::number::grouped;
use crate::search::Outcome;

/// A longer table is cut short; the JSON has all of it.
const MAX_ROWS: usize = 40;
/// If a graph has more junctions than this, they are not listed.
const MAX_JUNCTIONS: usize = 4;

/// A row of a table: a number of moves, and what they are for.
struct TableRow {
    moves: usize,
    text: String,
}

impl Explanation {
    /// The argument, as paragraphs and the rows of a table. Rows begin with spaces.
    #[must_use]
    pub fn argument(&self) -> Vec<String> {
        let mut lines = match &self.argument {
            Argument::Misplaced { total: 0 } | Argument::Distances { total: 0, .. }
                if self.puzzle.start().is_goal() =>
            {
                vec!["The start is already the goal.".into()]
            }
            Argument::Misplaced { total } => vec![format!(
                "Each piece that stands where the goal does not want it must move, and a piece \
                 must move to each empty {} that the goal wants filled. That takes at least {}.",
                self.puzzle.setup.board.terms().square,
                self.length(*total)
            )],
            Argument::Distances { total, routes } => self.distances(*total, routes),
            Argument::Crossings { total, groups, distances, positions } => {
                self.crossings(*total, groups, *distances, *positions)
            }
            Argument::Groups { total, groups, distances } => {
                self.groups(*total, groups, *distances)
            }
            Argument::Reason | Argument::Search => {
                let Outcome::Impossible { reason } = &self.answer.outcome else {
                    return Vec::new();
                };
                let (first, rest) = reason.split_at(1);
                vec![format!("{}{rest}.", first.to_uppercase())]
            }
        };
        lines.extend(self.parity());
        lines
    }

    /// If parity raises the argument's total by one: the sentence that says so.
    pub(crate) fn parity(&self) -> Option<String> {
        let covered = self.covered.filter(|&covered| Some(covered) != self.argument.total())?;
        let parity = if covered.is_multiple_of(2) { "even" } else { "odd" };
        let setup = self.puzzle.setup();
        let crossing =
            if setup.movements().iter().all(|&movement| setup.board.changes_color(movement)) {
                "Every move goes to a square of the other colour"
            } else {
                "The graph has two sides, and every move goes from one to the other"
            };
        Some(format!("{crossing}, so every solution has an {parity} length: at least {covered}."))
    }

    /// How much of the answer the argument covers, and what proved the rest.
    #[must_use]
    pub fn conclusion(&self) -> String {
        let proof = &self.answer.proof;
        let figures = proof.figures.iter().filter(|(name, _)| *name != "distance");
        let figures =
            figures.map(|(name, figure)| format!(" ({} {name})", grouped(figure))).join("");
        let method = match proof.method {
            "assignment" if self.puzzle.setup.rules.alternate() => {
                "counting the moves that each colour needs, since they take turns".into()
            }
            "making way" => format!(
                "counting the pieces that must step aside, since one target can be reached only \
                 across other {} that the goal fills",
                self.puzzle.setup.board.terms().squares
            ),
            "assignment" | "groups of pieces" | "order on lines" => {
                format!("a bound from {}{figures}", proof.method)
            }
            "bit arrays" | "decision diagrams" => format!("a search on {}{figures}", proof.method),
            method => format!("{method}{figures}"),
        };
        let (bound, is_proved) = match &self.answer.outcome {
            Outcome::Impossible { .. } if matches!(self.argument, Argument::Reason) => {
                return "This argument is the whole proof.".into();
            }
            Outcome::Impossible { .. } => {
                return format!("No simple argument was found: it was proved by {method}.");
            }
            Outcome::Optimal { solution, .. } => (solution.length(), true),
            Outcome::Stopped { lower_bound, .. } => (*lower_bound, false),
        };
        let covered = self.covered.unwrap_or(0);
        let whole = if is_proved {
            self.length(bound)
        } else {
            format!("the lower bound of {}", self.length(bound))
        };
        match (covered == bound, is_proved) {
            (true, true) => format!(
                "The argument covers the whole length of {whole}, so the solution is a shortest \
                 one."
            ),
            (true, false) => {
                format!("The argument covers {whole}. No solution is proved shortest.")
            }
            (false, true) => format!(
                "The argument covers {covered} of {whole}. The rest was proved by {method}."
            ),
            (false, false) => format!(
                "The argument covers {covered} of {whole}, and the rest was proved by {method}. No \
                 solution is proved shortest."
            ),
        }
    }

    /// Such as `40 moves`.
    fn length(&self, length: usize) -> String {
        self.puzzle.setup.rules.metric.counted(length)
    }

    /// Such as `a1-c2-d4`.
    fn way(&self, squares: &[Square]) -> String {
        squares.iter().map(|&square| self.puzzle.setup.label(square)).join("-")
    }

    fn distances(&self, total: usize, routes: &[PieceRoute]) -> Vec<String> {
        let row = |route: &PieceRoute| TableRow {
            moves: route.squares.len() - 1,
            text: format!("{}  {}", route.piece.symbol, self.way(&route.squares)),
        };
        let opening = "Even if the pieces could pass through one another, each would have its \
                       distance to go. No way of sharing out the targets takes fewer moves \
                       than this one:";
        [vec![opening.into()], table(routes.iter().map(row).collect(), total)].concat()
    }

    fn groups(&self, total: usize, groups: &[GroupMoves], distances: usize) -> Vec<String> {
        let opening = format!(
            "The pieces' distances to their targets add up to only {}, but some pieces are in one \
             another's way. Even with no other piece on the {}, each of these groups needs this \
             many moves:",
            self.length(distances),
            self.puzzle.setup.board.terms().board
        );
        let (hindered, free): (Vec<_>, Vec<_>) = groups.iter().partition(|it| it.has_detour());
        let row = |group: &GroupMoves| TableRow {
            moves: group.moves,
            text: format!(
                "for pieces {} (only {} if they could pass through one another)",
                group.pieces.join(", "),
                group.distances
            ),
        };
        let mut rows = hindered.into_iter().map(row).collect_vec();
        if !free.is_empty() {
            let moves = free.iter().map(|group| group.moves).sum();
            rows.push(TableRow { moves, text: "for the distances of all other pieces".into() });
        }
        let closing = "A search found that no group can do with fewer. No piece is in two groups, \
                       so the counts add up.";
        [vec![opening], table(rows, total), vec![closing.into()]].concat()
    }

    fn crossings(
        &self,
        total: usize,
        groups: &[CrossedEdges],
        distances: usize,
        positions: Option<usize>,
    ) -> Vec<String> {
        let mut lines = vec![format!(
            "The pieces' distances to their targets add up to only {}, but the pieces must also \
             make way for one another.",
            self.length(distances)
        )];
        lines.extend(self.sidings());
        let together = if groups.iter().all(|group| group.edges.len() == 1) {
            ""
        } else {
            ", those of one row taken together"
        };
        lines.push(format!("Every solution crosses these edges at least so often{together}:"));
        let row = |group: &CrossedEdges| TableRow {
            moves: group.times,
            text: group.edges.iter().map(|edge| self.way(edge)).join(", "),
        };
        lines.extend(table(groups.iter().map(row).collect(), total));
        let searched = match positions {
            Some(positions) => format!("all {} positions", grouped(&positions)),
            None => "a smaller puzzle, which only counts the pieces farther off,".into(),
        };
        lines.push(format!(
            "For each row, a search of {searched} found that no solution crosses it fewer times. A \
             move crosses one edge, so the counts add up."
        ));
        let rules = self.puzzle.setup.rules;
        let left_out = match (rules.alternate(), rules.no_attack) {
            (true, true) => Some("the turns and the ban on attacks"),
            (true, false) => Some("the turns"),
            (false, true) => Some("the ban on attacks"),
            (false, false) => None,
        };
        lines.extend(left_out.map(|rules| {
            format!(
                "Those searches leave out {rules}. The counts still hold, but this puzzle may \
                 force more crossings."
            )
        }));
        lines
    }

    /// A sentence about where pieces can pass one another, if the graph has no cycle and few
    /// junctions. A junction's *siding* is the shortest dead end that leaves it.
    pub(crate) fn sidings(&self) -> Option<String> {
        let setup = &self.puzzle.setup;
        let fixed =
            setup.start.iter().filter(|(_, kind)| setup.piece(**kind).movement == Movement::FIXED);
        let board = setup.board.without(fixed.map(|(&square, _)| square));
        let squares = board.squares().collect_vec();
        let graph = Adjacency::from_edges(squares.len(), board.joint_edges(&setup.movements()));
        let junctions = graph.nodes().filter(|&node| graph.degree(node) > 2).collect_vec();
        let is_forest = graph.edge_count() + graph.components().len() == graph.len();
        if !is_forest || !(1..=MAX_JUNCTIONS).contains(&junctions.len()) {
            return None;
        }
        let junction = |&junction: &usize| {
            let sidings =
                graph.neighbours(junction).filter_map(|first| dead_end(&graph, junction, first));
            let name = setup.label(squares[junction]);
            sidings.min_by_key(Vec::len).map_or(name.clone(), |siding| {
                let siding = siding.into_iter().map(|node| squares[node]).collect_vec();
                format!("{name}, with the siding {}", self.way(&siding))
            })
        };
        Some(format!(
            "The graph has no cycle, so one piece gets past another only at a junction: {}.",
            junctions.iter().map(junction).join("; ")
        ))
    }
}

/// The corridor that leaves `junction` through its neighbour `first`, if it is a dead end.
fn dead_end(graph: &Adjacency, junction: usize, first: usize) -> Option<Vec<usize>> {
    let mut corridor = vec![first];
    let (mut before, mut node) = (junction, first);
    while graph.degree(node) == 2 {
        (before, node) = (node, graph.neighbours(node).find(|&next| next != before)?);
        corridor.push(node);
    }
    (graph.degree(node) == 1).then_some(corridor)
}

/// The lines of a table that ends with its `total`.
fn table(mut rows: Vec<TableRow>, total: usize) -> Vec<String> {
    if rows.len() > MAX_ROWS {
        let rest = rows.split_off(MAX_ROWS);
        let moves = rest.iter().map(|row| row.moves).sum();
        rows.push(TableRow { moves, text: format!("in {} more", rest.len()) });
    }
    rows.push(TableRow { moves: total, text: "in all".into() });
    let width = total.to_string().len() + 2;
    rows.iter().map(|TableRow { moves, text }| format!("{moves:width$}  {text}")).collect()
}
