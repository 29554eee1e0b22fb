//! The 4x4 sweep with 10 squares, beside solving its candidates one by one.

use itertools::Itertools;
use kgraph::petgraph::algo::connected_components;
use kgraph::{Board, DesignOptions, Movement, SolveOptions, design, solve};

use crate::measure::Bench;
use crate::search::swap;

const SAMPLE: u32 = 2000;
/// Two white knights and two black ones on ten squares.
const PLACEMENTS: u32 = 1260;

pub fn sweep(bench: &mut Bench) {
    let board = Board::rectangle(4, 4).expect("it is small");
    let ours = bench.measure(|| {
        let mut options = DesignOptions::new(2, 2);
        options.squares = Some(10);
        design(&board, &options).expect("the armies fit").puzzles[0].length.to_string()
    });
    let is_connected = |shape: &Board| {
        shape.move_graph(Movement::KNIGHT).is_ok_and(|graph| connected_components(&graph) == 1)
    };
    let shapes = board
        .squares()
        .combinations(6)
        .map(|holes| board.without(holes))
        .filter(is_connected)
        .collect_vec();
    let mut rng = fastrand::Rng::with_seed(1);
    let candidate = |_| {
        let shape = &shapes[rng.usize(..shapes.len())];
        let mut contents = "WWBB......".chars().collect_vec();
        rng.shuffle(&mut contents);
        let cells = board
            .squares()
            .map(|square| shape.index_of(square).map_or('#', |index| contents[index]))
            .collect_vec();
        swap(&cells.chunks(4).map(String::from_iter).join("/"))
    };
    let candidates = (0..SAMPLE).map(candidate).collect_vec();
    let sample = bench.measure(|| {
        candidates
            .iter()
            .filter(|puzzle| {
                solve(puzzle, &SolveOptions::default())
                    .is_ok_and(|outcome| outcome.solution().is_some())
            })
            .count()
            .to_string()
    });
    let count = u32::try_from(shapes.len()).expect("they are few") * PLACEMENTS;
    let all = sample.seconds * f64::from(count) / f64::from(SAMPLE);
    bench.header("Sweep | Longest | Candidates | Solving 2,000 | So all of them | Times faster");
    bench.print(&format!(
        "| {ours}, {:.0} MiB | {} | {count} | {sample} | {all:.0} s | {:.0} |",
        ours.mebibytes,
        ours.answer,
        all / ours.seconds
    ));
}
