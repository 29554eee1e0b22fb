//! Grids as they are pasted.

use itertools::Itertools;
use kgraph::{ReadOptions, Reading};

use crate::{kgraph, random_board};

#[test]
fn guarini_reads_the_same_in_every_dress() {
    let clean = kgraph("solve B.B/.../W.W --json", "").json();
    assert_eq!(clean["length"], 16);
    for (flags, text) in [
        ("", "B | . | B\n. | . | .\nW | . | W\n"),
        ("", "\u{feff}```\r\nB.B\r\n...\r\nW.W\r\n```\r\n"),
        ("", "3 B . B\n2 . . .\n1 W . W\n  a b c"),
        ("", "  a b c\n1 W . W\n2 . . .\n3 B . B"),
        ("", "B,.,B\n.,.,.\nW,.,W"),
        ("", "B, ., B,\n., ., .,\nW, ., W,"),
        ("", "\"B\";.;B\n.;.;.\nW;.;\"W\""),
        ("", "[['B', '.', 'B'], ['.', '.', '.'], ['W', '.', 'W']]"),
        ("", "| B | . | B |\n|---|---|---|\n| . | . | . |\n| W | . | W |"),
        (
            "--empty ' '",
            "  +---+---+---+\n3 | B |   | B |\n  +---+---+---+\n2 |   |   |   |\n  \
             +---+---+---+\n1 | W |   | W |\n  +---+---+---+\n    a   b   c",
        ),
        (
            "",
            "┌───┬───┬───┐\n│ B │ . │ B │\n├───┼───┼───┤\n│ . │ . │ . │\n├───┼───┼───┤\n│ W │ . │ \
             W │\n└───┴───┴───┘",
        ),
        ("--empty -", "B-B\n---\nW-W"),
        ("--empty 0", "B 0 B\n0 0 0\nW 0 W"),
        ("", "start = 'B_B/___/W_W'\n[symbols]\nempty = '_'"),
    ] {
        let solved = kgraph(&format!("solve - --json {flags}"), text);
        assert!(solved.err.is_empty(), "{text}\n{}", solved.err);
        assert_eq!(solved.json()["moves"], clean["moves"], "{text}");
    }
    for fen in ["n1n/3/N1N", "'n1n/3/N1N w - - 0 1'", "n1n/3/N1N_w_-_-_0_1"] {
        assert_eq!(kgraph(&format!("solve {fen} --json"), "").json()["length"], 16, "{fen}");
    }
}

#[test]
fn random_boards_read_back_from_random_dresses() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..600 {
        let (files, ranks) = (rng.usize(2..12), rng.usize(2..12));
        let board = random_board(&mut rng, files, ranks, 4);
        let (empty, hole) =
            rng.choice([(".", "#"), ("o", "X"), ("0", "1"), ("_", "*"), ("1", "0")]).unwrap();
        let (left, bar, right) = rng
            .choice([
                ("", " ", ""),
                ("", " | ", ""),
                ("| ", " | ", " |"),
                ("", ", ", ""),
                ("", "\t", ""),
                ("│", "│", "│"),
            ])
            .unwrap();
        let rule = if !left.is_empty() && rng.bool() {
            format!("+{}\n", "---+".repeat(files))
        } else {
            String::new()
        };
        let frame = kgraph::Board::rectangle(files, ranks).unwrap();
        let cells = frame
            .squares()
            .map(|square| if board.contains(square) { empty } else { hole })
            .collect_vec();
        let text = cells
            .chunks(files)
            .map(|row| format!("{rule}{left}{}{right}", row.join(bar)))
            .join("\n");
        let mut options = ReadOptions::default();
        options.empty.push(empty.into());
        options.hole.push(hole.into());
        let reading = Reading::new(text.as_bytes(), &options)
            .unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(reading.setup.board(), &board, "{text}");
    }
}

#[test]
fn every_command_takes_the_flags_and_text_shows_what_was_read() {
    let flags = "--empty o --hole X --holes a2";
    let folder = tempfile::tempdir().unwrap();
    let solution = folder.path().join("solution.txt");
    let grid = "WooX/oooo/XoBo";
    std::fs::write(&solution, kgraph(&format!("solve {grid} {flags}"), "").out).unwrap();
    for (command, rest) in [
        ("verify", &*solution.to_string_lossy()),
        ("explore", ""),
        ("analyze", ""),
        ("distance", "a3"),
        ("tour", "--count"),
        ("design", "--white 1 --black 1"),
    ] {
        let run = kgraph(&format!("{command} {grid} {rest} {flags}"), "");
        assert!(
            run.code <= 1 && run.out.contains("3  W . . #\n2  # . . .\n1  # . B .\n"),
            "{command}: {}{}",
            run.out,
            run.err
        );
    }
    let nodes = kgraph(&format!("export {grid} {flags} --format json"), "").json();
    assert_eq!(nodes["nodes"].as_array().unwrap().len(), 9);
    for command in ["explain", "render"] {
        let path = folder.path().join("picture.svg");
        assert_eq!(kgraph(&format!("{command} {grid} {flags} -o {}", path.display()), "").code, 0);
    }
}

#[test]
fn a_grid_that_could_be_read_two_ways_is_refused_with_the_flag_that_settles_it() {
    for (arguments, text, words) in [
        ("analyze -", "2 0 0 1\n0 0 1 0\n0 1 0 0", &["1:3", "--empty 0", "--hole 0"][..]),
        ("analyze -", "o o X o\no o o o\nX o o o", &["1:1", "--empty o", "1:5", "--hole X"]),
        ("solve -", "| B |   | B |\n| . | . | . |\n| W | . | W |", &["--empty ' '"]),
        ("analyze - --empty x --hole x", "x.x", &["two meanings"]),
        ("solve B.B/.../W.W --holes a1", "", &["a1 is to be a hole", "the argument:1:9"]),
        ("analyze 8 --hole a1", "", &["--holes"]),
        ("solve puzzles/nothing", "", &["cannot read"]),
    ] {
        let refused = kgraph(arguments, text);
        assert!(
            refused.code == 2 && words.iter().all(|word| refused.err.contains(word)),
            "{arguments}\n{}",
            refused.err
        );
    }
    let settled = kgraph("analyze - --empty 02 --hole 1 --json", "2 0 0 1\n0 0 1 0\n0 1 0 0");
    assert_eq!(settled.json()["squares"], 9);
}

#[test]
fn a_file_wins_over_a_diagram_of_its_name() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("W.B"), "B.B/.../W.W").unwrap();
    let solved = crate::run(crate::command("solve W.B --json").current_dir(folder.path()), "");
    assert_eq!(solved.json()["length"], 16);
    assert_eq!(kgraph("solve W.B --json", "").json()["status"], "impossible");
}
