//! The files that the second release wrote, and a program that uses what it added to the API.

mod program;

use std::process::Command;

use serde_json::{Map, Value};

const FILES: &str = "tests/released/second/files";

#[test]
fn commands_give_the_same_answers_on_the_same_files() {
    let recorded: Map<String, Value> = serde_json::from_str(include_str!("answers.json")).unwrap();
    assert!(recorded.len() > 20);
    for (arguments, expected) in recorded {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kgraph"));
        let output = command.args(arguments.split(' ')).arg("--json").current_dir(FILES).output();
        let output = output.unwrap();
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(expected["code"], output.status.code().unwrap(), "{arguments}");
        for key in expected["keys"].as_array().unwrap() {
            assert!(answer.get(key.as_str().unwrap()).is_some(), "{arguments} lacks {key}");
        }
        assert!(super::includes(&answer, &expected["values"]), "{arguments}: {answer}");
    }
}

#[test]
fn certificates_are_still_accepted() {
    for name in ["four_knights", "guarini_crossed", "six_knights_no_attack", "wrapped"] {
        let mut referee = Command::new(env!("CARGO_BIN_EXE_kgraph-referee"));
        let output = referee.arg(format!("{FILES}/{name}.certificate.json")).output().unwrap();
        assert!(output.status.success(), "{name}");
    }
}
