//! `kgraph solve`.

use std::io::{self, Write};
use std::path::PathBuf;

use itertools::Itertools;
use kgraph::{Answer, Method, Metric, Outcome, Puzzle, Solution, SolveOptions, Stop};
use unicode_width::UnicodeWidthStr;

use super::boards::{grid, heading, start_and_goal};
use super::choices::{Choices, one_of};
use super::ending::{Failure, Status};
use super::expectation::warn_if_unexpected;
use super::labels::LabelArgs;
use super::limits::{LimitArgs, stop_notice};
use super::output::Stdout;
use super::source::SourceArgs;
use super::text::{amount, grouped};

/// Find the shortest solution and prove it, or say why there is none
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kgraph puzzles four_knights | kgraph solve - --count")]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct Args {
    /// A puzzle file, a diagram or FEN, or - for standard input
    puzzle: PathBuf,
    /// How to search
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = one_of(METHODS))]
    method: Method,
    /// Also count the shortest solutions: all, and those that differ in more than their order
    #[arg(long)]
    count: bool,
    /// Stop at the first solution, or at the proof that there is none
    #[arg(long, conflicts_with = "count")]
    any: bool,
    /// Print the board after each walk
    #[arg(long)]
    steps: bool,
    #[command(flatten)]
    labels: LabelArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

const METHODS: Choices<Method> = &[
    ("auto", Method::Auto, "Share the work between the other two"),
    ("bfs", Method::Bfs, "Breadth-first search"),
    ("heuristic", Method::Heuristic, "Search guided by lower bounds"),
];

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let source = self.source.position(&self.puzzle)?;
        out.as_read = source.diagram;
        let puzzle = source.puzzle?.with_labels(self.labels.labels);
        let mut options = SolveOptions::default();
        options.count = self.count;
        options.distinct = self.count;
        options.any = self.any;
        options.method = self.method;
        let answer = self.limits.watch(|limits| {
            options.limits = limits;
            kgraph::answer(&puzzle, &options)
        })?;
        if self.json {
            warn_if_unexpected(&puzzle, &answer);
            self.labels.print_json(out, puzzle.setup().board(), &answer)?;
        } else {
            self.print(out, &puzzle, &answer)?;
            // On a terminal the warning should come last, where it is seen.
            out.flush()?;
            warn_if_unexpected(&puzzle, &answer);
        }
        Ok(status(&answer.outcome))
    }

    fn print(&self, out: &mut Stdout, puzzle: &Puzzle, answer: &Answer) -> io::Result<()> {
        let outcome = &answer.outcome;
        out.lines(heading(puzzle.setup()))?;
        out.lines(start_and_goal(puzzle, self.labels.labels))?;
        writeln!(out)?;
        out.lines(verdict(outcome, puzzle.setup().metric()).lines())?;
        if matches!(outcome, Outcome::Optimal { count: Some(Ok(_)), .. }) {
            let distinct = answer.distinct.as_ref().map_or("out of reach".into(), grouped);
            out.lines([format!("Distinct, if independent moves may be reordered: {distinct}.")])?;
        }
        if answer.is_solvable && outcome.solution().is_none() {
            out.lines([
                "A solution exists: each zone holds the pieces that the goal wants of it.",
            ])?;
        }
        let Some(solution) = outcome.solution().filter(|solution| solution.length() > 0) else {
            return Ok(());
        };
        writeln!(out)?;
        print_walks(out, puzzle, solution, self.steps)
    }
}

/// With `steps`, each walk is followed by the board.
pub fn print_walks(
    out: &mut Stdout,
    puzzle: &Puzzle,
    solution: &Solution,
    steps: bool,
) -> io::Result<()> {
    let number_width = solution.walks().count().to_string().len() + 1;
    let symbol_width = solution.walks().map(|(piece, _)| piece.symbol.width()).max().unwrap_or(0);
    let mut position = puzzle.start();
    for (index, (piece, walk)) in solution.walks().enumerate() {
        let padding = " ".repeat(symbol_width - piece.symbol.width());
        let landings = walk.iter().map(|step| puzzle.setup().label(step.to)).join("-");
        out.lines([format!(
            "{:number_width$}. {}{padding}  {}-{landings}",
            index + 1,
            piece.symbol,
            puzzle.setup().label(walk[0].from)
        )])?;
        if steps {
            walk.iter().try_for_each(|&step| position.play(step)).map_err(io::Error::other)?;
            writeln!(out)?;
            out.lines(grid(puzzle.setup(), &position).iter().map(|line| format!("      {line}")))?;
            writeln!(out)?;
        }
    }
    Ok(())
}

pub fn status(outcome: &Outcome) -> Status {
    match outcome {
        Outcome::Stopped { by: Stop::Found, .. } => Status::Answered,
        Outcome::Optimal { count: Some(Err(_)), .. } | Outcome::Stopped { .. } => Status::Stopped,
        Outcome::Optimal { .. } => Status::Answered,
        Outcome::Impossible { .. } => Status::No,
    }
}

/// The answer in words. `read_moves` finds the walks by the words that this begins with.
pub fn verdict(outcome: &Outcome, metric: Metric) -> String {
    match outcome {
        Outcome::Optimal { solution, count, .. } => {
            let count = match count {
                Some(Ok(count)) => format!("\nShortest solutions: {}.", grouped(count)),
                Some(Err(stop)) => {
                    format!("\nThe shortest solutions were not counted. {}", stop_notice(*stop))
                }
                None => String::new(),
            };
            format!("Optimal: {}. No shorter solution exists.{count}", size(solution, metric))
        }
        Outcome::Impossible { reason, .. } => format!("Impossible: {reason}."),
        Outcome::Stopped { by, lower_bound, best, .. } => {
            let found = best.as_ref().map_or("No solution found yet".into(), |best| {
                format!("Best found: {}", size(best, metric))
            });
            format!(
                "{found}. Any solution takes at least {}.\n{}",
                amount(lower_bound, &metric.to_string()),
                stop_notice(*by)
            )
        }
    }
}

/// `40 moves in 12 walks`, or `12 plays (40 moves)`.
pub fn size(solution: &Solution, metric: Metric) -> String {
    let moves = amount(&solution.moves().len(), "moves");
    match metric {
        Metric::Moves => format!("{moves} in {}", amount(&solution.walks().count(), "walks")),
        _ => format!("{} ({moves})", amount(&solution.length(), &metric.to_string())),
    }
}
