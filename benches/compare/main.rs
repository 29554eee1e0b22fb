//! Benchmarks that compare kgraph with other programs and libraries, called its peers. They print
//! the Markdown tables behind `docs/performance.md`.
//!
//! `cargo bench` makes every table, and `cargo bench -- census ladder` makes only the named ones.
//! These environment variables change the run:
//!
//! - `KGRAPH_PYTHON`: a Python that has `benches/peers/requirements.txt` installed. Without it, the
//!   peers that are written in Python are left out.
//! - `KGRAPH_CAP`: the seconds that each measurement may take, instead of 60.
//! - `KGRAPH_RUNGS`: which puzzles of `ladder.rs` to run, by name, such as `5x5 f,8x8 r2`.
//! - `KGRAPH_SEED`: the seed of the random puzzles in `field.rs`.

mod ablation;
mod boards;
mod design;
mod field;
mod graph;
mod graph_boards;
mod ladder;
mod limits;
mod measure;
mod peers;
mod pictures;
mod search;

use measure::Bench;

/// A function that measures and prints one table.
type Table = fn(&mut Bench);

const TABLES: [(&str, Table); 18] = [
    ("field", field::families),
    ("narrow", field::narrow),
    ("labelled", field::labelled),
    ("any", field::any),
    ("ablation", ablation::each_engine),
    ("limits", limits::overrun),
    ("census", search::census),
    ("collection", search::collection),
    ("graph", graph::toolkit),
    ("routes", graph::without_peers),
    ("graphs", graph_boards::beside_boards),
    ("pictures", pictures::scaling),
    ("design", design::sweep),
    ("packs", design::packs),
    ("python", search::bindings),
    ("ladder", ladder::known),
    ("irregular", ladder::irregular),
    ("frontier", ladder::frontier),
];

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, table) in TABLES {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            table(&mut Bench::new(name));
        }
    }
}
