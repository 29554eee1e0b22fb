//! Measures what each engine is worth, by solving the field and the ladder without it.

use std::time::{Duration, Instant};

use kgraph::{Limits, Outcome, Puzzle, SolveOptions, solve};

use crate::measure::Bench;
use crate::{field, ladder};

/// Each puzzle gets this long, so that the whole table takes about ten minutes.
const TIME_LIMIT: Duration = Duration::from_secs(1);

/// The names in the library's roster. Two are not here: without the assignment bound no guided
/// engine runs, and iterative deepening starts only once memory has run out.
const ENGINES: [&str; 11] = [
    "breadth-first search",
    "bit arrays",
    "decision diagrams",
    "bidirectional search",
    "timetables",
    "groups of pieces",
    "abstractions",
    "construction",
    "shortening",
    "beam search",
    "novelty",
];

/// How one puzzle went.
enum Run {
    Proved { seconds: f64 },
    Bounded { lower: f64, upper: Option<f64> },
}

fn run(puzzle: &Puzzle, left_out: Option<&'static str>) -> Run {
    let mut options = SolveOptions::default();
    options.left_out = left_out;
    options.limits = Limits::default().timeout(TIME_LIMIT).max_memory(4 << 30);
    let began = Instant::now();
    let float = |length: usize| f64::from(u32::try_from(length).expect("no solution is so long"));
    match solve(puzzle, &options).expect("no count is asked for") {
        Outcome::Stopped { lower_bound, best, .. } => {
            Run::Bounded { lower: float(lower_bound), upper: best.map(|best| float(best.length())) }
        }
        _ => Run::Proved { seconds: began.elapsed().as_secs_f64() },
    }
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    let count = f64::from(u32::try_from(ratios.len()).expect("the puzzles are few"));
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / count).exp()
}

/// The row that compares the `runs` without one engine to the runs `with_all`.
fn row(name: &str, runs: &[Run], with_all: &[Run]) -> String {
    /// This is added to each time, so that the noise in the shortest ones counts for little.
    const LEAST_SECONDS: f64 = 0.005;
    let (mut times, mut lower_bounds, mut lengths) = (Vec::new(), Vec::new(), Vec::new());
    for pair in runs.iter().zip(with_all) {
        match pair {
            (Run::Proved { seconds }, Run::Proved { seconds: usual }) => {
                times.push((seconds + LEAST_SECONDS) / (usual + LEAST_SECONDS));
            }
            (Run::Bounded { lower, upper }, Run::Bounded { lower: usual, upper: usual_upper }) => {
                lower_bounds.push(lower / usual);
                lengths.extend(upper.zip(*usual_upper).map(|(upper, usual)| upper / usual));
            }
            _ => {}
        }
    }
    let proved = runs.iter().filter(|run| matches!(run, Run::Proved { .. })).count();
    let unsolved =
        runs.iter().filter(|run| matches!(run, Run::Bounded { upper: None, .. })).count();
    let worst = times.iter().copied().fold(0.0, f64::max);
    let [time, lower, upper] = [times, lower_bounds, lengths].map(|it| geometric_mean(&it));
    format!("| {name} | {proved} | {unsolved} | {time:.2} | {worst:.1} | {lower:.3} | {upper:.3} |")
}

pub fn each_engine(bench: &mut Bench) {
    let field = field::puzzles().into_iter().map(|puzzle| puzzle.file());
    let files = field.chain(ladder::known_rungs().into_iter().map(|(_, start)| start));
    let puzzles: Vec<Puzzle> = files.map(|file| file.parse().expect("it is sound")).collect();
    let runs = |left_out: Option<&'static str>| -> Vec<Run> {
        puzzles.iter().map(|puzzle| run(puzzle, left_out)).collect()
    };
    bench.header("Without | Proved | No solution found | Time | Worst | Lower bound | Solution");
    let with_all = runs(None);
    bench.print(&row("nothing", &with_all, &with_all));
    for engine in ENGINES {
        bench.print(&row(engine, &runs(Some(engine)), &with_all));
    }
}
