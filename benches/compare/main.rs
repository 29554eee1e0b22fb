//! kgraph beside its peers: `cargo bench`, or `cargo bench -- census ladder` for some of the
//! tables.
//!
//! `KGRAPH_PYTHON` names a Python with `benches/peers/requirements.txt` installed; without it the
//! Python peers are left out. `KGRAPH_CAP` changes the 60 seconds that each measurement may take.
//! `KGRAPH_RUNGS` picks rungs of the ladder by name, as `5x5 f,8x8 r2`, and
//! `KGRAPH_SEED` draws another field.

mod boards;
mod design;
mod field;
mod graph;
mod ladder;
mod limits;
mod measure;
mod peers;
mod pictures;
mod search;

use measure::Bench;

type Table = fn(&mut Bench);

const TABLES: [(&str, Table); 15] = [
    ("field", field::families),
    ("narrow", field::narrow),
    ("any", field::any),
    ("limits", limits::overrun),
    ("census", search::census),
    ("collection", search::collection),
    ("graph", graph::toolkit),
    ("routes", graph::alone),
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
