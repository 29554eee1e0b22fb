//! The field of irregular puzzles at 10 s and 4 GiB each, and its narrow ones beside a planner.

use std::time::Duration;

use itertools::Itertools;
use kgraph::{Limits, SolveOptions, solve};

use crate::boards::{Entry, field};
use crate::measure::{Bench, Sample};

/// The search was tuned on other seeds.
const SEED: u64 = 2;

fn entries() -> Vec<Entry> {
    field(std::env::var("KGRAPH_SEED").map_or(SEED, |seed| seed.parse().expect("it is a number")))
}

/// The proved length, or the bounds at the limit.
fn solved(entry: &Entry, any: bool) -> String {
    let mut options = SolveOptions::default();
    options.any = any;
    options.limits = Limits::default().timeout(Duration::from_secs(10)).max_memory(4 << 30);
    let puzzle = entry.file().parse().expect("the file is sound");
    crate::search::in_short(solve(&puzzle, &options).expect("no count is asked for"))
}

/// The best solution's length over the lower bound, if there is a solution.
fn ratio(sample: &Sample) -> Option<f64> {
    let (lower, upper) =
        sample.answer.split_once(" to ").unwrap_or((&sample.answer, &sample.answer));
    Some(upper.parse::<f64>().ok()? / lower.parse::<f64>().ok()?)
}

fn row(name: &str, samples: &[&Sample]) -> String {
    let count = |text: &str| samples.iter().filter(|sample| !sample.answer.contains(text)).count();
    let ratios =
        samples.iter().filter_map(|sample| ratio(sample)).sorted_by(f64::total_cmp).collect_vec();
    let spread = ratios.last().map_or(" | ".into(), |worst| {
        let median = ratios[ratios.len() / 2].midpoint(ratios[(ratios.len() - 1) / 2]);
        format!("{median:.2} | {worst:.2}")
    });
    format!("| {name} | {} | {} | {} | {spread} |", samples.len(), count("?"), count(" to "))
}

pub fn families(bench: &mut Bench) {
    let entries = entries();
    bench.header("Family | Start | Answer | Time");
    let mut samples = Vec::new();
    for entry in &entries {
        let sample = bench.measure(|| solved(entry, false));
        bench.print(&format!(
            "| {} | `{:.80}` | {} | {sample} |",
            entry.family, entry.start, sample.answer
        ));
        samples.push((entry.family, sample));
    }
    bench.print("");
    bench.header(
        "Family | Puzzles | Solved or refuted | Proved | Median upper / lower bound | Worst",
    );
    for (family, members) in &samples.iter().chunk_by(|(family, _)| *family) {
        bench.print(&row(family, &members.map(|(_, sample)| sample).collect_vec()));
    }
    bench.print(&row("all", &samples.iter().map(|(_, sample)| sample).collect_vec()));
}

/// The time to the first solution, or to the proof that there is none.
pub fn any(bench: &mut Bench) {
    bench.header("Family | Median | Slowest");
    for (family, members) in &entries().iter().chunk_by(|entry| entry.family) {
        let samples = members.map(|entry| bench.measure(|| solved(entry, true)));
        let samples = samples.sorted_by(|a, b| a.seconds.total_cmp(&b.seconds)).collect_vec();
        bench.print(&format!(
            "| {family} | {} | {} |",
            samples[samples.len() / 2],
            samples[samples.len() - 1]
        ));
    }
}

pub fn narrow(bench: &mut Bench) {
    bench.header("Start | Optimum | kgraph | SymK | Times faster");
    for entry in entries().iter().filter(|entry| entry.family == "narrow") {
        let ours = bench.measure(|| solved(entry, false));
        let is_proved = ours.answer.parse::<usize>().is_ok();
        // The planner is only asked for what it could match: a solution, proved shortest.
        let planner = is_proved.then(|| bench.python("solvers.py", &["symk", &entry.start]));
        let beside = planner.flatten().map_or(" | ".into(), |planner| {
            ours.assert_agrees_with(&planner);
            format!("{planner} | {}", ours.gain_over(&planner))
        });
        bench.print(&format!("| `{}` | {} | {ours} | {beside} |", entry.start, ours.answer));
    }
}
