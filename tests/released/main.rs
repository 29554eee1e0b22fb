//! The two promises: what each release read, wrote and offered still works.
//!
//! `files/` holds what the first release read or wrote, `answers.json` what it made of them, and
//! `program.rs` uses its API. `second/` has the same for the second release, and a Python program.
//! Add to this folder for a later release, but change nothing in it.

mod program;
mod second;

use std::process::Command;

use serde_json::{Map, Value};

fn recorded(part: &str) -> Map<String, Value> {
    let answers: Value = serde_json::from_str(include_str!("answers.json")).unwrap();
    let answers = answers[part].as_object().unwrap().clone();
    assert!(answers.len() > 10);
    answers
}

/// The exit code, and the JSON if there is any.
fn kgraph(arguments: &str) -> (Value, Value) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kgraph"));
    command.args(arguments.split(' ')).current_dir("tests/released/files");
    let output = command.output().unwrap();
    (output.status.code().into(), serde_json::from_slice(&output.stdout).unwrap_or_default())
}

#[test]
fn puzzle_files_open_whole() {
    for (name, expected) in recorded("puzzles") {
        let (code, answer) = kgraph(&format!("solve {name} --json"));
        assert_eq!((&code, &answer["length"]), (&expected["code"], &expected["length"]), "{name}");

        let (_, graph) = kgraph(&format!("export {name} --format json"));
        let describe = |node: &Value| {
            let parts = ["name", "piece", "moves", "army"].map(|key| node[key].as_str());
            parts.into_iter().flatten().collect::<Vec<_>>().join(":")
        };
        let squares: Vec<_> = graph["nodes"].as_array().unwrap().iter().map(describe).collect();
        assert_eq!(squares.join(" "), expected["squares"], "{name}");
        assert_eq!(graph["graph"]["title"], expected["title"], "{name}");
    }
}

#[test]
fn solution_files_open_whole() {
    for (name, expected) in recorded("solutions") {
        let puzzle = expected["puzzle"].as_str().unwrap();
        let (code, answer) = kgraph(&format!("verify {puzzle} {name} --json"));
        assert_eq!((&code, &answer["length"]), (&expected["code"], &expected["length"]), "{name}");

        let read = |name: &str| std::fs::read(format!("tests/released/files/{name}")).unwrap();
        let moves = kgraph::read_moves(&read(&name)).unwrap_or_else(|error| panic!("{error}"));
        let verdict = kgraph::Puzzle::read(&read(puzzle)).unwrap().verify(&moves);
        assert_eq!(matches!(verdict, kgraph::Verdict::Valid(_)), code == 0, "{name}");
    }
}

#[test]
fn flags_keys_and_exit_codes_stay() {
    for (arguments, expected) in recorded("commands") {
        let (code, answer) = kgraph(&format!("{arguments} --json"));
        assert_eq!(code, expected["code"], "{arguments}");
        for key in expected["keys"].as_array().unwrap() {
            assert!(answer.get(key.as_str().unwrap()).is_some(), "{arguments} lacks {key}");
        }
        for (key, value) in expected["values"].as_object().unwrap() {
            assert!(includes(&answer[key], value), "{arguments}: {key} is {}", answer[key]);
        }
    }
}

/// Whether `new` is `old`, but for keys that have been added.
fn includes(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (_, Value::Object(old)) => old.iter().all(|(key, old)| includes(&new[key], old)),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| includes(new, old))
        }
        _ => new == old,
    }
}
