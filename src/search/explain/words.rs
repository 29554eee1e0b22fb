//! Puts an argument into sentences and tables.

use itertools::Itertools;

use super::argument::{Argument, CrossedEdges, GroupMoves, PieceRoute};
use super::explanation::Explanation;
use super::ring::RingRoutes;
use super::tree::JunctionTree;
use crate::board::Square;
use crate::number::grouped;
use crate::search::Outcome;

/// A longer table is cut short; the JSON has all of it.
const MAX_ROWS: usize = 40;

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
            Argument::Crossings { .. } | Argument::Groups { .. }
                if let Some(ring) = self.ring_routes() =>
            {
                self.round_the_ring(&ring)
            }
            Argument::Ring { .. } => {
                self.ring_routes().map(|ring| self.round_the_ring(&ring)).unwrap_or_default()
            }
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

    /// Such as `40 moves`.
    pub(super) fn length(&self, length: usize) -> String {
        self.puzzle.setup.rules.metric.counted(length)
    }

    /// Such as `a1-c2-d4`.
    fn way(&self, squares: &[Square]) -> String {
        squares.iter().map(|&square| self.puzzle.setup.label(square)).join("-")
    }

    fn table_of_routes(&self, routes: &[PieceRoute], total: usize) -> Vec<String> {
        let row = |route: &PieceRoute| TableRow {
            moves: route.squares.len() - 1,
            text: format!("{}  {}", route.piece.symbol, self.way(&route.squares)),
        };
        table(routes.iter().map(row).collect(), total)
    }

    /// The routes round a ring, if they need as many moves as the argument says. They are then the
    /// simpler reason for that number.
    fn ring_routes(&self) -> Option<RingRoutes> {
        RingRoutes::new(&self.puzzle).filter(|ring| Some(ring.total()) == self.argument.total())
    }

    /// If the argument is about a ring: two sentences that give its idea.
    pub(crate) fn ring_in_brief(&self) -> Option<String> {
        let consequence = if self.ring_routes()?.is_half_turn() {
            "Each must go half way round."
        } else {
            "They must go round in their order."
        };
        Some(format!("The pieces stand on a ring, where none can pass another. {consequence}"))
    }

    fn round_the_ring(&self, ring: &RingRoutes) -> Vec<String> {
        let size = self.puzzle.setup.board.terms().count(ring.ring.len());
        let shape = format!(
            "In the graph of moves, the pieces stand on a ring of {size}: {}. On a ring no piece \
             can pass another, so the pieces keep their order round it.",
            self.way(&ring.ring)
        );
        let cheapest = if ring.is_half_turn() {
            "The cheapest way to reach the goal in that order is for each piece to go half way \
             round. They may all go the way shown here, or all the other way:"
        } else {
            "The cheapest way to reach the goal in that order is this:"
        };
        let closing = "You can check this without a computer. Once you choose where one piece \
                       ends and which way it goes, the order settles where all the others end.";
        let table = self.table_of_routes(&ring.routes, ring.total());
        [vec![shape, cheapest.into()], table, vec![closing.into()]].concat()
    }

    fn distances(&self, total: usize, routes: &[PieceRoute]) -> Vec<String> {
        let opening = "Even if the pieces could pass through one another, each would have its \
                       distance to go. No way of sharing out the targets takes fewer moves \
                       than this one:";
        [vec![opening.into()], self.table_of_routes(routes, total)].concat()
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
        lines.push(if groups.iter().all(|group| group.edges.len() == 1) {
            "Every solution makes at least this many moves along each of these edges:".into()
        } else {
            "Each row gives some edges, and the fewest moves that any solution makes along those \
             edges in all:"
                .into()
        });
        let row = |group: &CrossedEdges| TableRow {
            moves: group.times,
            text: group.edges.iter().map(|edge| self.way(edge)).join(", "),
        };
        lines.extend(table(groups.iter().map(row).collect(), total));
        let searched = match positions {
            Some(positions) => format!("all {} positions", grouped(&positions)),
            None => "a simpler puzzle, in which the places farther off are merged,".into(),
        };
        lines.push(format!(
            "These counts come from the computer: for each row, a search of {searched} found that \
             no solution makes fewer moves there. A move uses one edge, so the counts add up."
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
    /// junctions.
    pub(crate) fn sidings(&self) -> Option<String> {
        Some(JunctionTree::new(&self.puzzle.setup)?.passing_places())
    }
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
