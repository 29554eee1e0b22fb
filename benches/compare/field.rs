//! Measures `solve` on the *field*, the eighty irregular puzzles that `boards.rs` generates. Each
//! puzzle gets 10 s and 4 GiB.

use std::time::Duration;

use itertools::Itertools;
use kgraph::{Limits, SolveOptions, solve};

use crate::boards::{FieldPuzzle, field};
use crate::measure::{Bench, Sample};

/// The search was tuned on other seeds, so these puzzles are a fair test.
const SEED: u64 = 2;

pub fn puzzles() -> Vec<FieldPuzzle> {
    field(std::env::var("KGRAPH_SEED").map_or(SEED, |seed| seed.parse().expect("it is a number")))
}

/// Solves a puzzle, and returns its length or bounds as text. `any` stops at the first solution.
fn solved(puzzle: &FieldPuzzle, any: bool) -> String {
    solved_within(puzzle, any, Limits::default())
}

fn solved_within(puzzle: &FieldPuzzle, any: bool, limits: Limits) -> String {
    let mut options = SolveOptions::default();
    options.any = any;
    options.limits = limits.timeout(Duration::from_secs(10)).max_memory(4 << 30);
    let parsed = puzzle.file().parse().expect("the file is sound");
    crate::search::length_or_bounds(solve(&parsed, &options).expect("no count is asked for"))
}

/// The length of the best solution divided by the lower bound, if a solution was found.
fn ratio(sample: &Sample) -> Option<f64> {
    let (lower, upper) =
        sample.answer.split_once(" to ").unwrap_or((&sample.answer, &sample.answer));
    Some(upper.parse::<f64>().ok()? / lower.parse::<f64>().ok()?)
}

/// The row of the summary table for one family.
fn summary_row(name: &str, samples: &[&Sample]) -> String {
    // An answer has "?" if no solution was found, and " to " if it was not proved.
    let count_without =
        |text: &str| samples.iter().filter(|sample| !sample.answer.contains(text)).count();
    let ratios =
        samples.iter().filter_map(|sample| ratio(sample)).sorted_by(f64::total_cmp).collect_vec();
    let spread = ratios.last().map_or(" | ".into(), |worst| {
        let median = ratios[ratios.len() / 2].midpoint(ratios[(ratios.len() - 1) / 2]);
        format!("{median:.2} | {worst:.2}")
    });
    format!(
        "| {name} | {} | {} | {} | {spread} |",
        samples.len(),
        count_without("?"),
        count_without(" to ")
    )
}

/// Prints a row for each puzzle, and then a summary of each family.
pub fn families(bench: &mut Bench) {
    let puzzles = puzzles();
    bench.header("Family | Start | Answer | Time");
    let mut samples = Vec::new();
    for puzzle in &puzzles {
        let sample = bench.measure(|| solved(puzzle, false));
        bench.print(&format!(
            "| {} | `{:.80}` | {} | {sample} |",
            puzzle.family, puzzle.start, sample.answer
        ));
        samples.push((puzzle.family, sample));
    }
    bench.print("");
    bench.header(
        "Family | Puzzles | Solved or refuted | Proved | Median upper / lower bound | Worst",
    );
    for (family, members) in &samples.iter().chunk_by(|(family, _)| *family) {
        bench.print(&summary_row(family, &members.map(|(_, sample)| sample).collect_vec()));
    }
    bench.print(&summary_row("all", &samples.iter().map(|(_, sample)| sample).collect_vec()));
}

/// Measures the time to the first solution, or to the proof that there is none.
pub fn any(bench: &mut Bench) {
    bench.header("Family | Median | Slowest");
    for (family, members) in &puzzles().iter().chunk_by(|puzzle| puzzle.family) {
        let samples = members.map(|puzzle| bench.measure(|| solved(puzzle, true)));
        let samples = samples.sorted_by(|a, b| a.seconds.total_cmp(&b.seconds)).collect_vec();
        bench.print(&format!(
            "| {family} | {} | {} |",
            samples[samples.len() / 2],
            samples[samples.len() - 1]
        ));
    }
}

/// Compares kgraph with the planner `SymK` on the family of small tree-like boards.
pub fn narrow(bench: &mut Bench) {
    beside_planner(bench, "narrow");
}

/// The same on the family in which every knight has a target of its own.
pub fn labelled(bench: &mut Bench) {
    beside_planner(bench, "labelled");
}

/// The planner has one thread, and so kgraph gets one too.
fn beside_planner(bench: &mut Bench, family: &str) {
    bench.header("Start | Optimum | kgraph | SymK | Times faster");
    for puzzle in puzzles().iter().filter(|puzzle| puzzle.family == family) {
        let ours = bench.measure(|| solved_within(puzzle, false, Limits::default().threads(1)));
        let is_proved = ours.answer.parse::<usize>().is_ok();
        // The planner is run only where kgraph has proved a shortest solution, because that is the
        // only kind of answer that the planner gives here.
        let arguments = ["symk", &puzzle.start].into_iter().chain(puzzle.goal.as_deref());
        let planner = is_proved.then(|| bench.python("solvers.py", &arguments.collect_vec()));
        let peer_cells = planner.flatten().map_or(" | ".into(), |planner| {
            ours.assert_agrees_with(&planner);
            format!("{planner} | {}", ours.speedup_over(&planner))
        });
        bench.print(&format!("| `{}` | {} | {ours} | {peer_cells} |", puzzle.start, ours.answer));
    }
}
