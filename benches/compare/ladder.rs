//! Measures how large a swap kgraph can solve with proof, compared with A* and two general solvers.
//!
//! The *ladder* is a series of swaps of growing size, and each is a *rung*. A rung's name is its
//! board and its armies: `5x5 r2` has two full ranks of each colour, `5x5 f` is full except for the
//! middle square, and `6x6 h2` is full except for two squares.

use itertools::Itertools;

use crate::measure::{Bench, Sample};
use crate::peers::Swap;
use crate::search::{solved, swap};

/// The name of a rung, and the diagram of its start.
type Rung = (String, String);

/// A rung with black knights on the first `army` squares, and white knights on the last.
fn rung(files: usize, ranks: usize, army: usize, suffix: &str) -> Rung {
    let cells = ["B".repeat(army), ".".repeat(files * ranks - 2 * army), "W".repeat(army)].concat();
    (
        format!("{files}x{ranks} {suffix}"),
        (0..ranks).map(|rank| &cells[rank * files..][..files]).join("/"),
    )
}

/// A rung with `each` full ranks of each colour.
fn full_ranks(files: usize, ranks: usize, each: usize) -> Rung {
    rung(files, ranks, files * each, &format!("r{each}"))
}

/// A rung with one empty square, or two if the number of squares is even.
fn nearly_full(files: usize, ranks: usize) -> Rung {
    rung(files, ranks, (files * ranks - 1) / 2, if files * ranks % 2 == 1 { "f" } else { "h2" })
}

/// Whether to run a rung. If `KGRAPH_RUNGS` is set, it lists the names, separated by commas.
fn is_wanted((name, _): &Rung) -> bool {
    std::env::var("KGRAPH_RUNGS")
        .map_or(true, |names| names.split(',').any(|wanted| wanted.trim() == name))
}

/// The rungs whose optimum is known.
pub fn known_rungs() -> Vec<Rung> {
    let named = |name: &str, start: &str| (name.to_owned(), start.to_owned());
    vec![
        named("four knights", ".W.W/.B.#/#..#/##B#"),
        full_ranks(4, 4, 1),
        full_ranks(4, 5, 2),
        full_ranks(3, 7, 3),
        named("The 7th Guest", "BBBBW/BBBWW/BB.WW/BBWWW/BWWWW"),
        nearly_full(5, 5),
        nearly_full(3, 9),
        full_ranks(5, 5, 1),
        full_ranks(3, 9, 4),
        full_ranks(5, 5, 2),
        full_ranks(4, 7, 3),
        full_ranks(6, 6, 1),
        full_ranks(6, 6, 2),
        full_ranks(8, 8, 1),
        full_ranks(8, 8, 2),
    ]
}

/// Compares kgraph with its peers on those rungs.
pub fn known(bench: &mut Bench) {
    bench.header("Rung | Optimum | kgraph | A* | Times faster | CP-SAT | SymK | Times faster");
    for (name, start) in known_rungs().into_iter().filter(is_wanted) {
        let ours = bench.measure(|| solved(&swap(&start)));
        let a_star = bench.measure(|| {
            Swap::new(swap(&start).setup())
                .shortest()
                .map_or("impossible".into(), |length| length.to_string())
        });
        let general = ["cp-sat", "symk"]
            .into_iter()
            .filter_map(|solver| bench.python("solvers.py", &[solver, &start]))
            .collect_vec();
        general.iter().chain([&a_star]).for_each(|peer| ours.assert_agrees_with(peer));
        let best = general.iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let general = best.map_or(" | | ".into(), |best| {
            format!("{} | {}", general.iter().join(" | "), ours.speedup_over(best))
        });
        bench.print(&format!(
            "| {name} | {} | {ours} | {a_star} | {} | {general} |",
            ours.answer,
            ours.speedup_over(&a_star)
        ));
    }
}

/// Measures kgraph alone, on boards with no symmetry and on rungs that are too large for the peers.
pub fn frontier(bench: &mut Bench) {
    // Each board follows the name of the rung that has as many squares and knights.
    let irregular = [
        ("5x5 f", "#BBBB#/BBBBB#/BBB.WW/WWWWWW/#WWWW#"),
        ("5x5 r2", "#BBBB#/BBBBBB/#...../WWWWW#/WWWWW#"),
        ("4x7 r3", "BBBB#/#BBBB/BBBB#/....#/WWWWW/#WWWW/WWW##"),
        (
            "8x8 r2",
            "#BBBBBBB#/BBBBBBBBB/......#../........#/#......../..#....../WWWWWWWW#/WWWWWWWW#",
        ),
    ];
    let irregular =
        irregular.map(|(like, start)| (format!("`{start}`, like {like}"), start.to_owned()));
    let beyond = [
        nearly_full(5, 7),
        nearly_full(6, 6),
        full_ranks(5, 7, 3),
        nearly_full(7, 7),
        full_ranks(7, 7, 3),
        full_ranks(8, 8, 3),
    ];
    bench.header("Rung | Optimum | Time | Memory");
    for (name, start) in irregular.into_iter().chain(beyond).filter(is_wanted) {
        let ours = bench.measure(|| solved(&swap(&start)));
        bench.print(&format!("| {name} | {} | {ours} | {:.0} MiB |", ours.answer, ours.mebibytes));
    }
}

/// Measures forty random boards from 6x6 to 8x8, each with one to three holes and about two ranks
/// of knights of each colour.
pub fn irregular(bench: &mut Bench) {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut board = || {
        let files = rng.usize(6..=8);
        let ranks = rng.usize(6..=8);
        let mut cells = vec!['.'; files * ranks];
        for _ in 0..rng.usize(1..=3) {
            cells[rng.usize(..files * ranks)] = '#';
        }
        let army = 2 * files - rng.usize(0..=2);
        cells.iter_mut().filter(|cell| **cell == '.').take(army).for_each(|cell| *cell = 'B');
        cells.iter_mut().rev().filter(|cell| **cell == '.').take(army).for_each(|cell| *cell = 'W');
        cells.chunks(files).map(String::from_iter).join("/")
    };
    let samples = (0..40).map(|_| {
        let start = board();
        bench.measure(|| solved(&swap(&start)))
    });
    let samples = samples.sorted_by(|a, b| a.seconds.total_cmp(&b.seconds)).collect_vec();
    let within = |seconds: f64| {
        let is_proved =
            |sample: &&Sample| sample.seconds < seconds && !sample.answer.contains("to");
        samples.iter().filter(is_proved).count()
    };
    bench.header("Boards | Median | Proved in 1 s | In 10 s | Within the cap");
    bench.print(&format!(
        "| {} | {} | {} | {} | {} |",
        samples.len(),
        samples[samples.len() / 2],
        within(1.0),
        within(10.0),
        within(f64::INFINITY)
    ));
}
