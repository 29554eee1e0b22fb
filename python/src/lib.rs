//! `kgraph._native`. It takes plain values and returns the command line's JSON, of which the Python
//! modules make their objects.

mod arguments;
mod board;
mod design;
mod errors;
mod exports;
mod pictures;
mod puzzle;
mod reading;
mod work;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::board::{Setup, distance, distances};
    #[pymodule_export]
    use crate::design::design;
    #[pymodule_export]
    use crate::puzzle::{Answer, Explanation, Position, Puzzle};
    #[pymodule_export]
    use crate::reading::{built_in, nearest_built_in, read, to_toml};

    #[pymodule_export]
    const MAX_FILE_BYTES: usize = kgraph::MAX_FILE_BYTES;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// A report about `board`, with a graph's own names for its vertices.
fn json_about(board: &kgraph::Board, report: &impl serde::Serialize) -> String {
    json(&board.labelled(report, kgraph::Labels::Names))
}

fn json(report: &impl serde::Serialize) -> String {
    serde_json::to_string(report).unwrap_or_else(|_| unreachable!("a report's keys are all text"))
}
