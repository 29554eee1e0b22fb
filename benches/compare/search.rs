//! Measures `explore`, the built-in puzzles, and the cost of calling `solve` from Python. It also
//! has the helpers with which the other tables pose and solve a swap.

use kgraph::{Limits, Outcome, Puzzle, Solution, SolveOptions, explore, solve};

use crate::measure::{Bench, MEMORY_CAP, time_cap};
use crate::peers::Swap;

/// The puzzle of swapping the colours in a diagram.
pub fn swap(start: &str) -> Puzzle {
    format!("start = '{start}'").parse().expect("the diagram is sound")
}

/// Solves a puzzle within the caps, and returns its length or bounds as text.
pub fn solved(puzzle: &Puzzle) -> String {
    let mut options = SolveOptions::default();
    options.limits = Limits::default().timeout(time_cap()).max_memory(MEMORY_CAP);
    length_or_bounds(solve(puzzle, &options).expect("no count is asked for"))
}

/// An outcome as text: `40` if proved, `impossible`, `38 to 42`, or `38 to ?` with no solution yet.
pub fn length_or_bounds(outcome: Outcome) -> String {
    match outcome {
        Outcome::Optimal { solution, .. } => solution.length().to_string(),
        Outcome::Impossible { .. } => "impossible".into(),
        Outcome::Stopped { lower_bound, best, .. } => format!(
            "{lower_bound} to {}",
            best.map_or("?".into(), |best| best.length().to_string())
        ),
    }
}

/// Compares `explore`, which counts all reachable positions, with a plain breadth-first search.
pub fn census(bench: &mut Bench) {
    bench
        .header("Board | Positions | kgraph | One thread | Portable | Hash-set BFS | Times faster");
    let boards = [
        ("BBBB/BBBB/B..W/WWWW/WWWW", true),
        ("BBBB#/BBWBB/.WWW#/B#.WW/#WWW#", true),
        ("BBBBW/BBBWW/BB.WW/BBWWW/BWWWW", false),
    ];
    for (start, has_peer) in boards {
        let count = |limits: Limits| {
            explore(swap(start).setup(), &limits).expect("it has pieces").positions().to_string()
        };
        let ours = bench.measure(|| count(Limits::default()));
        let single = bench.measure(|| count(Limits::default().threads(1)));
        let portable = bench.measure_with(&[("KGRAPH_PORTABLE", "1")], || count(Limits::default()));
        let peer =
            has_peer.then(|| bench.measure(|| Swap::new(swap(start).setup()).census().to_string()));
        let peer_cells = peer.map_or(" | ".into(), |peer| {
            ours.assert_agrees_with(&peer);
            format!("{peer}, {:.0} MiB | {}", peer.mebibytes, ours.speedup_over(&peer))
        });
        bench.print(&format!(
            "| `{start}` | {} | {ours}, {:.0} MiB | {single} | {portable} | {peer_cells} |",
            ours.answer, ours.mebibytes
        ));
    }
}

/// Solves each puzzle in `puzzles/`.
pub fn collection(bench: &mut Bench) {
    bench.header("Puzzle | Answer | Time");
    let mut paths: Vec<_> = std::fs::read_dir("puzzles")
        .expect("it runs in the checkout")
        .flatten()
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    for path in paths {
        let sample = bench.measure(|| {
            solved(
                &Puzzle::read(&std::fs::read(&path).expect("it can be read")).expect("it is sound"),
            )
        });
        bench.print(&format!("| {} | {} | {sample} |", path.display(), sample.answer));
    }
}

/// Compares small solves in Rust and in Python, where each result is also made into objects.
pub fn bindings(bench: &mut Bench) {
    const TIMES: usize = 200;
    bench.header("Puzzle, 200 times | Rust | Python | Times as long");
    for start in ["W../.../..B", "B.B/.../W.W", ".W.W/.B.#/#..#/##B#", "BBB/.../.../WWW"] {
        let puzzle = swap(start);
        let length = || {
            let outcome = solve(&puzzle, &SolveOptions::default()).expect("it is a valid puzzle");
            outcome.solution().map_or(0, Solution::length)
        };
        let rust = bench.measure(|| (0..TIMES).map(|_| length()).fold(0, usize::max).to_string());
        if let Some(python) = bench.python("bindings.py", &[start, &TIMES.to_string()]) {
            rust.assert_agrees_with(&python);
            bench.print(&format!(
                "| `{start}` | {rust} | {python} | {:.1} |",
                python.seconds / rust.seconds
            ));
        }
    }
}
