//! `check`, and `[meta]`.

use std::fs;

use kgraph::Puzzle;
use serde_json::json;

use crate::{command, kgraph, run};

const GUARINI: &str = "start = 'B.B/.../W.W'\n";
const HARD: &str = "start = 'BBBBBBB/BBBBBBB/BBBBBBB/......./WWWWWWW/WWWWWWW/WWWWWWW'\n";
const META: &str = r#"
[meta]
start = "not a diagram"
"Two Words" = [1, 2.5, nan, { made = 2026-01-02 }]

[meta.hints]
first = "<b>look\u0007 left</b>"
"#;

fn folder_with(files: &[(&str, String)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

#[test]
fn the_worst_file_decides_the_exit_code() {
    let folder = folder_with(&[
        ("agrees.toml", format!("{GUARINI}expect.length = 16")),
        ("impossible.TOML", "start = 'WB.'\nexpect.impossible = true".into()),
        ("unstated.toml", GUARINI.into()),
        ("unproved.toml", format!("{HARD}expect.length = 88")),
        ("differs.toml", format!("{GUARINI}expect.length = 14")),
        ("solvable.toml", format!("{GUARINI}expect.impossible = true")),
        ("too_short.toml", format!("{HARD}expect.length = 10")),
        ("bad.toml", "start = 'W.x'\ngoal = 3".into()),
        ("._bad.toml", "\0".into()),
        ("notes.txt", "no puzzle".into()),
    ]);
    let check = |paths: &str| {
        run(command(&format!("check {paths} --max-memory 100K")).current_dir(folder.path()), "")
    };
    for (paths, code) in [
        ("agrees.toml impossible.TOML unstated.toml", 0),
        ("agrees.toml unproved.toml", 3),
        ("differs.toml unproved.toml", 1),
        ("solvable.toml", 1),
        ("too_short.toml", 1),
        ("differs.toml bad.toml", 2),
        ("agrees.toml missing.toml", 2),
    ] {
        assert_eq!(check(paths).code, code, "{paths}");
    }
    let all = check(". --json");
    let counts = json!({"agrees": 2, "unstated": 1, "unproved": 1, "differs": 3, "bad": 1});
    assert_eq!((all.code, &all.json()["counts"]), (2, &counts));
    assert_eq!(all.json()["files"][1]["error"]["problems"][0]["line"], 1);
    assert!(all.err.contains("bad.toml"));
    let table = check("differs.toml").out;
    assert!(table.contains("differs.toml    14 moves        16 moves  differs"), "{table}");
}

#[test]
fn a_folder_with_no_puzzles_does_not_pass() {
    let folder = folder_with(&[("notes.txt", GUARINI.into())]);
    let checked = kgraph(&format!("check '{}'", folder.path().display()), "");
    assert!(checked.code == 2 && checked.err.contains("no .toml file"));
}

#[test]
fn meta_is_kept_whole_and_changes_nothing() {
    let text = format!("{GUARINI}{META}");
    let puzzle: Puzzle = text.parse().unwrap();
    let meta = |text: &str| text.parse::<toml::Table>().unwrap()["meta"].to_string();
    assert_eq!(meta(&puzzle.to_toml()), meta(&text));
    let spec = serde_json::to_string(&puzzle.to_spec()).unwrap();
    assert_eq!(serde_json::from_str::<kgraph::Spec>(&spec).unwrap(), puzzle.to_spec());

    let solved = kgraph("solve - --json", &text);
    assert_eq!((solved.out, solved.err), (kgraph("solve - --json", GUARINI).out, String::new()));
    let listed = &kgraph("check - --json", &text).json()["files"][0]["meta"];
    assert_eq!(listed["Two Words"], json!([1, 2.5, "nan", {"made": "2026-01-02"}]));

    for bad in ["meta = 3", "meta.big = 99999999999999999999"] {
        let error = &kgraph("solve - --json", format!("{GUARINI}{bad}")).json()["error"];
        assert_eq!(error["problems"][0]["line"], 2, "{error}");
    }
}
