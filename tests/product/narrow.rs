//! Narrow, tight and large boards: every one gets an answer.

use itertools::Itertools;
use serde_json::json;

use crate::{FOUR_KNIGHTS, kgraph};

fn swap(start: &str) -> String {
    format!("start = '{start}'")
}

/// Checks that `--any` gives a solution, and that `verify` takes it.
fn assert_is_built(file: &str) {
    let solved = kgraph("solve - --any --json", file);
    assert_eq!((solved.code, &solved.json()["solvable"]), (0, &json!(true)), "{}", solved.err);
    let saved = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&saved, &solved.out).unwrap();
    let verified = kgraph(&format!("verify - '{}' --json", saved.path().display()), file);
    assert_eq!(verified.json(), json!({"valid": true, "length": solved.json()["length"]}));
}

#[test]
fn any_gives_a_solution_on_trees_and_for_large_armies() {
    assert_is_built(&swap(
        "WBB#B##B/#BB#BB#W/##B##W##/##.#W###/W#.###BW/W#W##.WB/WWB#W.W#/B#######",
    ));
    let armies = |side: usize, ranks: usize| {
        let cells = [vec!["B"; ranks], vec!["."; side - 2 * ranks], vec!["W"; ranks]].concat();
        swap(&cells.iter().map(|cell| cell.repeat(side)).join("/"))
    };
    assert_is_built(&armies(30, 5));
    for piece in ["rook", "king", "queen"] {
        let declared = [("W", "white"), ("B", "black")].map(|(symbol, color)| {
            format!("pieces.{symbol} = {{ moves = '{piece}', color = '{color}' }}")
        });
        assert_is_built(&format!("{}\n{}", armies(8, 1), declared.join("\n")));
    }
}

#[test]
fn a_tight_board_is_refuted_without_search_by_a_reason_with_its_squares() {
    let file = swap("W#####W/B#BBWW./###W##B/WWB##B#/WW#####/BBW##B#/#WB.B##");
    let answer = kgraph("solve - --any --json", file);
    assert_eq!((answer.code, &answer.json()["solvable"]), (1, &json!(false)));
    let (proof, reason) = (&answer.json()["proof"], answer.json()["reason"].to_string());
    assert!(proof["positions"].is_null(), "{proof}");
    assert!(reason.contains(proof["squares"][0].as_str().unwrap()), "{reason}");
}

#[test]
fn a_search_that_is_stopped_still_knows_that_there_is_a_solution() {
    let file = swap(".B#W###./##.W##.W/####.#B#/##BW##BW/B##W###B/B#######/BB.WW#B#/.W.#BWW#");
    let answer = kgraph("solve - --json --method bfs --max-memory 1M", file);
    assert_eq!((answer.code, &answer.json()["solvable"]), (3, &json!(true)));
}

#[test]
fn analyze_lists_a_path_in_its_order() {
    let text = kgraph("analyze B.B/..#/W.W", "").out;
    assert!(text.contains("on the path a3 b1 c3 a2 c1 b3 a1."), "{text}");
}

#[test]
fn analyze_shows_the_zones() {
    let zones = kgraph("analyze - --json", FOUR_KNIGHTS).json()["zones"].clone();
    let sizes = ["pieces", "squares"].map(|key| zones[0][key].as_array().unwrap().len());
    assert_eq!((zones.as_array().unwrap().len(), sizes), (1, [4, 10]));
    assert!(kgraph("analyze -", FOUR_KNIGHTS).out.contains("have room to change places"));
}

#[test]
fn any_is_refused_with_a_count() {
    assert_eq!(kgraph("solve - --any --count", FOUR_KNIGHTS).code, 2);
}
