//! Measures how soon work stops after its time limit, on inputs near the largest that are accepted.

use std::time::Duration;

use itertools::Itertools;
use kgraph::{
    AnalyzeOptions, Board, DistanceMethod, Limits, Movement, Navigator, SolveOptions, Square,
    TourOptions, analyze, count_tours, solve,
};

use crate::measure::Bench;

type Work = fn() -> String;

fn one_second() -> Limits {
    Limits::default().timeout(Duration::from_secs(1)).max_memory(1 << 30)
}

fn board(size: &str) -> Board {
    size.parse().expect("it is a size")
}

/// Tries to solve a swap on 100x100 with five full ranks of each colour. `black` and `white` are
/// the symbols of the pieces.
fn armies(black: &str, white: &str, rules: &str) -> String {
    let ranks = [[black; 5].to_vec(), ["."; 90].to_vec(), [white; 5].to_vec()].concat();
    let diagram = ranks.iter().map(|cell| cell.repeat(100)).join("/");
    let puzzle = format!("start = '{diagram}'\n[rules]\n{rules}").parse().expect("it is sound");
    let mut options = SolveOptions::default();
    options.limits = one_second();
    solve(&puzzle, &options).map(|_| String::new()).expect("no count is asked for")
}

fn analysis() -> String {
    let mut options = AnalyzeOptions::default();
    options.movement = "queen".parse().expect("it is a piece");
    options.limits = one_second();
    analyze(&board("200"), &options).expect("it fits").edges.to_string()
}

fn tours() -> String {
    let mut options = TourOptions::default();
    options.limits = one_second();
    format!("{:?}", count_tours(&board("3x80000"), &options))
}

/// Asks for 200 short distances on a large board with one hole. It has no time limit.
fn near_queries() -> String {
    let holed = board("1295").without([Square::new(5, 5)]);
    let mut knight = Navigator::new(holed.into(), Movement::KNIGHT, DistanceMethod::Auto);
    let mut rng = fastrand::Rng::with_seed(1);
    let mut square = || Square::new(rng.i64(6..100), rng.i64(6..100));
    let distances = (0..200).map(|_| knight.distance(square(), square()).expect("it is in range"));
    distances.flatten().sum::<u64>().to_string()
}

pub fn overrun(bench: &mut Bench) {
    let cases: [(&str, Work); 7] = [
        ("`solve`, 1,000 knights", || armies("B", "W", "")),
        ("`solve`, 1,000 knights, plays", || armies("B", "W", "metric = 'plays'")),
        ("`solve`, 1,000 knights, no attack", || armies("B", "W", "no_attack = true")),
        ("`solve`, 1,000 queens, plays", || armies("♛", "♕", "metric = 'plays'")),
        ("`analyze 200x200 --piece queen`", analysis),
        ("`tour 3x80000 --count`", tours),
        ("200 near distances on 1295x1295 with a hole, with no limit", near_queries),
    ];
    bench.header("Work, given 1 s and 1 GiB | Ends after | Memory");
    for (name, work) in cases {
        let sample = bench.measure(work);
        bench.print(&format!("| {name} | {sample} | {:.0} MiB |", sample.mebibytes));
    }
}
