//! Posing a puzzle without a file: by a built-in name, or with `--start` and `--goal`.

use std::fs;

use crate::{command, kgraph, run};

#[test]
fn flags_and_names_pose_the_puzzles_that_files_would() {
    for (arguments, length) in [
        ("four_knights", 40),
        ("'Four knights'", 40),
        ("3x3 --start 'W=a1,c1 B=a3,c3'", 16),
        ("3x3 --start 'W = a1 c1; B = (1, 3), 3,3' --goal swap", 16),
        ("3x3 --start 'W=0,0 2,0 B=0,2 2,2' --zero-based", 16),
        (".../.#./... --start 'W=a1,c1 B=a3,c3'", 16),
        ("3x3 --start B.B/.../W.W", 16),
        ("8x8 --start W=a1 --goal W=h8", 6),
        ("guarini --goal BWB/.../..W", 1),
        ("guarini --goal nNn/3/2N", 1),
        ("guarini --goal .=a1", 1),
        ("123/456/7.8 --piece wazir --goal 123/456/78.", 1),
        ("railway_siding --goal W=s", 3),
    ] {
        let solved = kgraph(&format!("solve {arguments} --json"), "");
        // A file's `[expect]` is for its own goal, so it causes no warning.
        assert_eq!((solved.code, solved.err.as_str()), (0, ""), "{arguments}");
        assert_eq!(solved.json()["length"], length, "{arguments}");
    }
}

#[test]
fn a_file_wins_over_the_built_in_puzzle_of_its_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("four_knights"), "start = 'B.B/.../W.W'").unwrap();
    let solved = run(command("solve four_knights --json").current_dir(&folder), "");
    assert_eq!(solved.json()["length"], 16);
}

#[test]
fn a_mistake_in_a_flag_is_shown_in_that_flag() {
    for (arguments, words) in [
        ("solve 3x3 --start 'W=a1 B=a4'", "the given start:1:8"),
        ("solve 3x3 --start 'W=a1 B=a1'", "a1 is given to both `W` and `B`"),
        ("solve 3x3 --start 'W=a1 B='", "nothing follows this symbol"),
        ("solve 3x3 --start W=a1", "or with `--goal`"),
        ("solve guarini --goal W=a2,b1,b3", "the given goal:1:1"),
        ("solve guarini --goal sawp", "did you mean `swap`?"),
        ("solve guarini --goal ../..", "this is 2x2, but the start is 3x3"),
        ("solve guarini --start W=b1", "has pieces of its own"),
        ("solve railway_siding --goal ../..", "not a placement"),
        ("solve 3x3", "--start"),
        ("solve four_knigts", "`four_knights`"),
        ("tour 5x5 --start a1", "`--from`"),
        ("distance 8x8 a1 --goal h8", "solves none"),
    ] {
        let refused = kgraph(arguments, "");
        assert!(refused.code == 2 && refused.err.contains(words), "{arguments}\n{}", refused.err);
    }
}
