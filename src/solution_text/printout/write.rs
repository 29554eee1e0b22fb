//! Writes a printout, line by line. The lines may hold users' text, and may end in spaces.

use itertools::Itertools;
use num_bigint::BigUint;
use unicode_width::UnicodeWidthStr;

use super::Opening;
use crate::board::Labels;
use crate::limits::Stop;
use crate::number::{amount, grouped};
use crate::puzzle::{Metric, Position, Puzzle, Setup, Solution, Want};
use crate::search::{Answer, Outcome};
use crate::terminal::harmless;

/// The spaces between boards that stand side by side.
const BOARD_GAP: usize = 6;

/// A front end's advice on how to let a stopped search go further, such as `raise --timeout`.
pub type StopAdvice = fn(Stop) -> Option<&'static str>;

/// Whether the board is drawn after each walk.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Boards {
    /// Only the moves are listed.
    Omitted,
    /// Each walk is followed by the position that it leads to.
    AfterEachWalk,
}

/// The whole printout. Its lines are made as they are taken, because there may be millions.
pub fn answer<'a>(
    puzzle: &'a Puzzle,
    answer: &'a Answer,
    boards: Boards,
    advice: StopAdvice,
) -> impl Iterator<Item = String> + 'a {
    let outcome = &answer.outcome;
    let mut lines = heading(puzzle.setup());
    lines.extend(start_and_goal(puzzle));
    lines.push(String::new());
    lines.extend(verdict(outcome, puzzle.setup().metric(), advice));
    if matches!(outcome, Outcome::Optimal { count: Some(Ok(_)), .. }) {
        let distinct = answer.distinct.as_ref().map_or("out of reach".into(), grouped);
        lines.push(format!("{} may be reordered: {distinct}.", Opening::Distinct));
    }
    if answer.is_solvable && outcome.solution().is_none() {
        let reason = "the pieces have room to reach their targets";
        lines.push(format!("{}{reason}.", Opening::Solvable));
    }
    let solution = outcome.solution().filter(|solution| solution.length() > 0);
    lines.extend(solution.and_then(layout_of_moves));
    lines.extend(solution.map(|_| String::new()));
    lines
        .into_iter()
        .chain(solution.into_iter().flat_map(move |found| walks(puzzle, found, boards)))
}

/// The title, the credit and any special rules, with a blank line after them.
#[must_use]
pub fn heading(setup: &Setup) -> Vec<String> {
    let mut lines = Vec::new();
    lines.extend(setup.title().map(harmless));
    lines.extend(setup.source().map(|source| format!("{}{}", Opening::Source, harmless(source))));
    let rules = setup.special_rules();
    if !rules.is_empty() {
        lines.push(format!("{}{}", Opening::Rules, rules.join("; ")));
    }
    if !lines.is_empty() {
        lines.push(String::new());
    }
    lines
}

/// The start and the goal side by side. If the squares are numbered, a third board shows how.
#[must_use]
pub fn start_and_goal(puzzle: &Puzzle) -> Vec<String> {
    let setup = puzzle.setup();
    if setup.board.is_graph() {
        return start_and_goal_on_graph(puzzle);
    }
    let goal = setup.board.grid(|square| match puzzle.want(square) {
        Want::Piece(piece) => piece.symbol.clone(),
        Want::Empty => ".".into(),
        _ => "?".into(),
    });
    let mut lines = vec![String::new(); goal.len() + 1];
    let mut boards = vec![("Start", grid(setup, &puzzle.start())), ("Goal", goal)];
    if setup.labels != Labels::Names {
        boards.push(("Squares", setup.board.grid(|square| setup.label(square))));
    }
    for (name, rows) in &boards {
        let column = || [*name].into_iter().chain(rows.iter().map(String::as_str));
        let width = column().map(str::width).max().unwrap_or(0) + BOARD_GAP;
        for (line, row) in lines.iter_mut().zip(column()) {
            line.push_str(row);
            line.push_str(&" ".repeat(width - row.width()));
        }
    }
    lines
}

/// A graph has no diagram, so these lines list where the pieces stand.
fn start_and_goal_on_graph(puzzle: &Puzzle) -> Vec<String> {
    let (setup, board) = (puzzle.setup(), puzzle.setup().board());
    let vertices = board.terms().count(board.square_count());
    let edges = amount(&board.joint_edges(&setup.movements()).count(), "edges");
    let mut lines = vec![format!("{}{vertices} and {edges}", Opening::Graph)];
    if setup.labels != Labels::Names {
        let numbered = |square| format!("{} is {}", setup.label(square), board.written(square));
        lines.push(format!("{}{}", Opening::Numbers, board.squares().map(numbered).join(", ")));
    }
    lines.push(format!("{}{}", Opening::Start, setup.placement(&setup.start)));
    lines.push(format!("{}{}", Opening::Goal, puzzle.goal_placement()));
    lines
}

/// A position as a diagram, or on a graph as one line.
fn grid(setup: &Setup, position: &Position) -> Vec<String> {
    if setup.board.is_graph() {
        return vec![format!("{}{position}", Opening::Position)];
    }
    setup.board.grid(|square| position.piece_at(square).map_or(".", |piece| &piece.symbol).into())
}

/// What the search has proved, in one or two lines.
#[must_use]
pub fn verdict(outcome: &Outcome, metric: Metric, advice: StopAdvice) -> Vec<String> {
    match outcome {
        Outcome::Optimal { solution, count, .. } => {
            let length = length_in_words(solution, metric);
            let mut lines =
                vec![format!("{}{length}. No shorter solution exists.", Opening::Optimal)];
            lines.extend(count.as_ref().map(|count| match count {
                Ok(count) => format!("{}{}.", Opening::Count, grouped(count)),
                Err(stop) => format!("{}. {}", Opening::NotCounted, stop_notice(*stop, advice)),
            }));
            lines
        }
        Outcome::Impossible { reason, .. } => vec![format!("{}{reason}.", Opening::Impossible)],
        Outcome::Stopped { by, lower_bound, best, .. } => {
            let found = match best {
                Some(best) => format!("{}{}", Opening::BestFound, length_in_words(best, metric)),
                None => format!("{} yet", Opening::NoneFound),
            };
            let least = amount(lower_bound, &metric.to_string());
            vec![format!("{found}. Any solution takes at least {least}."), stop_notice(*by, advice)]
        }
    }
}

/// Says what stopped the work, and how to let it go further.
#[must_use]
pub fn stop_notice(stop: Stop, advice: StopAdvice) -> String {
    match advice(stop) {
        Some(advice) => format!("{}{stop}; {advice} to go further.", Opening::Stopped),
        None => format!("{}{stop}.", Opening::Stopped),
    }
}

/// Says how to read the lines of a solution, unless each of them is one move.
#[must_use]
pub fn layout_of_moves(solution: &Solution) -> Option<String> {
    (solution.walks().count() < solution.moves().len())
        .then(|| format!("{}moves in a row; each dash is one move.", Opening::Layout))
}

/// `40 moves`, or `12 plays (40 moves)`.
#[must_use]
pub fn length_in_words(solution: &Solution, metric: Metric) -> String {
    let moves = amount(&solution.moves().len(), "moves");
    match metric {
        Metric::Moves => moves,
        Metric::Plays => format!("{} ({moves})", amount(&solution.length(), "plays")),
    }
}

/// One numbered line for each walk of a solution of `puzzle`, such as ` 3. W  d4-c2-a3`.
pub fn walks<'a>(
    puzzle: &'a Puzzle,
    solution: &'a Solution,
    boards: Boards,
) -> impl Iterator<Item = String> + 'a {
    let setup = puzzle.setup();
    let number_width = solution.walks().count().to_string().len() + 1;
    let symbol_width = solution.walks().map(|(piece, _)| piece.symbol.width()).max().unwrap_or(0);
    let mut position = puzzle.start();
    (1_usize..).zip(solution.walks()).flat_map(move |(number, (piece, walk))| {
        let symbol = &piece.symbol;
        let padding = " ".repeat(symbol_width - symbol.width());
        let squares = [walk[0].from].into_iter().chain(walk.iter().map(|step| step.to));
        let squares = squares.map(|square| setup.label(square)).join("-");
        let mut lines = vec![format!("{number:number_width$}. {symbol}{padding}  {squares}")];
        if boards == Boards::AfterEachWalk {
            let played = walk.iter().try_for_each(|&step| position.play(step));
            played.unwrap_or_else(|_| unreachable!("every solution has been replayed"));
            lines.push(String::new());
            lines.extend(grid(setup, &position).iter().map(|row| format!("      {row}")));
            lines.push(String::new());
        }
        lines
    })
}

/// The line that `kgraph distance` prints above a path: `a1 to h8: 6 moves, by 108 shortest paths.`
#[must_use]
pub fn distance_heading(from: &str, to: &str, distance: u64, paths: Option<&BigUint>) -> String {
    let paths = paths.map(|count| format!(", by {}", amount(count, "shortest paths")));
    format!("{from} to {to}: {}{}.", amount(&distance, "moves"), paths.unwrap_or_default())
}
