//! Measures graphs as boards: reading the largest, and solving a knight's board given as a graph.

use std::cell::LazyCell;
use std::fmt::Write;

use itertools::Itertools;
use kgraph::{
    Export, ExportFormat, Labels, Layout, Puzzle, ReadOptions, Reading, SolveOptions, solve,
};

use crate::measure::Bench;

/// Puzzles whose boards have no symmetry that a graph would lose, and then two that have some.
const PUZZLES: [(&str, &str); 6] = [
    ("four knights", ".W.W/.B.#/#..#/##B#"),
    ("5x5 with holes, 6 a side", "WWW#./WW..W/.#.../B...B/#BBBB"),
    ("5x5 with holes, 9 a side", "WWWWW/WWW#W/#..../B.BBB/BBBBB"),
    ("7x7 with holes, 7 a side", "WWWWWWW/.#..#../..#..../#...#../.#....#/...#.../BBBBBBB"),
    ("4x5, the outer ranks", "WWWW/..../..../..../BBBB"),
    ("5x5, full", "WWWWW/BWWWW/BB.WW/BBBBW/BBBBB"),
];

pub fn beside_boards(bench: &mut Bench) {
    bench.header("Puzzle | Moves | As a board | As a graph | Ratio");
    for (name, diagram) in PUZZLES {
        let board: Puzzle = diagram.parse().expect("the diagram is sound");
        let graph = Puzzle::read(&exported(&board, ExportFormat::Json)).expect("an export is read");
        let [as_board, as_graph] = [board, graph].map(|puzzle| {
            bench.measure(|| {
                let outcome = solve(&puzzle, &SolveOptions::default()).expect("it has no options");
                outcome.solution().map_or(0, kgraph::Solution::length).to_string()
            })
        });
        as_board.assert_agrees_with(&as_graph);
        let (length, ratio) = (&as_board.answer, as_graph.seconds / as_board.seconds);
        bench.print(&format!("| {name} | {length} | {as_board} | {as_graph} | {ratio:.1} |"));
    }

    bench.print("");
    bench.header("10,000 vertices and 200,000 edges, as | Size | Reading");
    let toml = LazyCell::new(largest_file);
    let export = |format| exported(&toml.parse().expect("the file is sound"), format);
    let files: [(&str, &dyn Fn() -> Vec<u8>); 3] = [
        ("TOML pairs", &|| toml.clone().into_bytes()),
        ("an edge list", &|| export(ExportFormat::Edges)),
        ("node-link JSON", &|| export(ExportFormat::Json)),
    ];
    for (name, make_file) in files {
        let bytes = make_file();
        let reading = bench.measure(|| {
            let reading = Reading::new(&bytes, &ReadOptions::default()).expect("the file is sound");
            reading.setup.board().square_count().to_string()
        });
        bench.print(&format!("| {name} | {} MB | {reading} |", bytes.len() / 1_000_000));
    }
}

fn exported(puzzle: &Puzzle, format: ExportFormat) -> Vec<u8> {
    let export = Export::moves(puzzle.setup(), Layout::Board, Labels::Names);
    let mut bytes = Vec::new();
    export.expect("it is within the limit").write(format, &mut bytes).expect("memory is written");
    bytes
}

/// A ring of 10,000 vertices, each of which is joined to 20 that lie ahead of it.
fn largest_file() -> String {
    let mut text = String::from("start = 'W=v0 B=v5000'\ngraph.edges = [\n");
    for (vertex, step) in (0..10_000).cartesian_product(1..=20) {
        let other = (vertex + step * step) % 10_000;
        writeln!(text, "    [\"v{vertex}\", \"v{other}\"],").expect("memory is written");
    }
    text + "]\n"
}
