//! Grids as they are pasted.

use kgraph::{ReadOptions, Reading, Setup};

use crate::kgraph;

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

/// What `solve` makes of a text: the diagram that it read, and its warnings or its refusal.
fn reading(text: &str, flags: &str) -> (String, String) {
    let run = kgraph(&format!("solve - --json {flags}"), text);
    let answer = run.json();
    assert_eq!(answer["warnings"].is_array(), run.err.contains("warning"), "{}", run.err);
    (answer["as_read"].as_str().unwrap_or("refused").into(), run.err)
}

#[test]
fn ordinary_forms_are_read_without_a_word() {
    let ranks = "| 3 | B | . | B |\n| 2 | . | . | . |\n| 1 | W | . | W |";
    let labelled = format!("|   | a | b | c |\n|---|---|---|---|\n{ranks}");
    let bold = format!("| | **a** | **b** | **c** |\n|-|-|-|-|\n{}", ranks.replace('3', "**3**"));
    for (flags, text) in [
        ("", labelled.as_str()),
        ("", bold.as_str()),
        ("", "| B | . | B |\n|:-:|:-:|:-:|\n| . | . | . |\n| W | . | W |"),
        ("", "|  |  |  |\n|--|--|--|\n| B | . | B |\n| . | . | . |\n| W | . | W |"),
        ("--empty -", "| B | - | B |\n|-|-|-|\n| - | - | - |\n| W | - | W |"),
        ("", "B,.,B,\n.,.,.,\nW,.,W"),
        ("", "sep=;\r\nB;.;B\r\n.;.;.\r\nW;.;W\r\n"),
        ("", "[B,.,B,\n .,.,.,\n W,.,W]"),
        ("", "B . B; . . .; W . W"),
        ("", "[B,.,B; .,.,.; W,.,W]"),
        ("", "[\"B.B\", \"...\", \"W.W\"]"),
        ("", "[\n  'B.B',\n  '...',\n  'W.W',\n]"),
        ("", " abc\n3B.B\n2...\n1W.W"),
        ("", ",1,2,3\n3,B,.,B\n2,.,.,.\n1,W,.,W"),
        ("--empty ' '", "B\t\tB\n.\t.\t.\nW\t\tW\n"),
        ("--empty ' '", "B\t.\tB\n\t\t\nW\t.\tW\n"),
        ("", "\"B.B/.../W.W\""),
        ("", "array([['B', '.', 'B'],\n ['.', '.', '.'],\n ['W', '.', 'W']], dtype='<U1')"),
        ("--empty ' '", " | B |   | B | 3\n |   |   |   | 2\n | W |   | W | 1\n   a   b   c"),
    ] {
        assert_eq!(reading(text, flags), ("B.B/.../W.W".into(), String::new()), "{text}");
    }
    for (flags, text, diagram) in [
        ("", "BN . BN\n. . .\nWN . WN", "BN . BN/. . ./WN . WN"),
        ("", "●.●\n...\n○.○", "●.●/.../○.○"),
        ("--hole ' '", "\tB\t.\t.\n.\t.\t\t.\n.\t\t.\t.\n.\t.\tW\t\n", "#B../..#./.#../..W#"),
        ("", "+---+---+\n| W | . |\n+---+---+---+\n    | . | B |\n    +---+---+", "W.#/#.B"),
    ] {
        assert_eq!(reading(text, flags), (diagram.into(), String::new()), "{text}");
    }
}

#[test]
fn a_fen_is_found_in_quotes_a_tag_or_an_address() {
    for text in [
        "\"n1n/3/N1N w - - 0 1\"",
        "'n1n/3/N1N'",
        " | n |   | n | 3\n\nFen: n1n/3/N1N w - - 0 1\nKey: 0",
        "[FEN \"n1n/3/N1N w - - 0 1\"]",
        "[Event \"Guarini\"]\n[SetUp \"1\"]\n[FEN \"n1n/3/N1N w - - 0 1\"]\n\n*",
        "https://lichess.org/editor/n1n/3/N1N_w_-_-_0_1?color=white",
        "lichess.org/analysis/standard/n1n/3/N1N_w_-_-_0_1#0",
        "https://lichess.org/editor?fen=n1n%2F3%2FN1N+w+-+-+0+1",
    ] {
        assert_eq!(reading(text, ""), ("n.n/.../N.N".into(), String::new()), "{text}");
        let as_argument = crate::run(crate::command("solve --json").arg(text), "");
        assert_eq!(as_argument.json()["length"], 16, "{text}");
    }
    let game = reading("[FEN \"n1n/3/N1N w\"]\n\n1. Nb3 Nc2 *", "");
    assert!(game.0 == "n.n/.../N.N" && game.1.contains("not the moves"));
}

#[test]
fn a_choice_between_two_readings_comes_with_a_warning() {
    let guarini = "B.B/.../W.W";
    let numbered = "| 1 | 2 | 3 |\n|---|---|---|\n| B | . | B |\n| . | . | . |\n| W | . | W |";
    let dashes = "| B  | -- | B  |\n| -- | -- | -- |\n| W  | -- | W  |";
    for (flags, text, diagram, words) in [
        ("", "| 3 | B | . | B |\n| 2 | . | . | . |\n| 1 | W | . | W |", guarini, "rank labels"),
        ("", "3B.B\n2...\n1W.W", guarini, "rank labels"),
        ("", "3 B . B\n2 . . .\n1 W . W", guarini, "rank labels"),
        ("", "0,1,2\nB,.,B\n.,.,.\nW,.,W", guarini, "file labels"),
        ("", numbered, guarini, "file labels"),
        ("", "8 B . B\n7 . . .\n6 W . W", "8B.B/7.../6W.W", "not as labels"),
        ("--empty=--", dashes, guarini, "Markdown"),
        ("--empty ' '", "+---+\n|B  |\n|   |\n|  W|\n+---+", "B../.../..W", "each character"),
        ("--empty ' '", "B, ,B,\n , , ,\nW, ,W,", "B.B./..../W.W.", "a file of the board"),
        ("", "| B | . | B |\n| . | . |\n| W | . | W |", "B.B/..#/W.W", "with a hole"),
        ("--hole ' '", "B\t.\t.\n.\t.\n.\t.\tW", "B../..#/..W", "shorter"),
        ("", "  B . .\n. . W", "B../..W", "white space"),
        ("", "B .   W .\n. W   . B", "B.W./.W.B", "only one board"),
        ("", "   0  1  2\n0  B  .  .\n1  .  .  W", "..W/B..", "turned over"),
        ("", "| B | . | B |\n| - | - | - |\n| W | . | W |", "B.B/W.W", "--empty '-'"),
        ("", "B,.,.\n.,.,W\n\nW,.,.\n.,.,B", "B../..W/W../..B", "blank line"),
    ] {
        let (read, warning) = reading(text, flags);
        assert!(read == diagram && warning.contains(words), "{text}\n{read}\n{warning}");
    }
}

#[test]
fn a_file_keeps_the_reading_of_format_version_1() {
    let start = |file: &str| {
        let reading = Reading::new(file.as_bytes(), &ReadOptions::default()).unwrap();
        (reading.puzzle.unwrap().start().to_string(), reading.warnings.len())
    };
    let expect = |diagram: &str, warnings: usize| (diagram.to_owned(), warnings);
    assert_eq!(start("start = '''\n3 B . B\n2 . . .\n1 W . W'''"), expect("3B.B/2.../1W.W", 1));
    assert_eq!(start("start = '''\nB,.,.,1\n.,.,.,2\nW,.,.,3'''"), expect("W../.../B..", 1));
    // The goal moves the numbers, so they can only be pieces.
    let moved = "start = '''\n1 2 3\n. . .'''\ngoal = '''\n3 2 1\n. . .'''";
    assert_eq!(start(moved), expect("123/...", 0));
    assert_eq!(start("start = ['B.B', '...', 'W.W']"), expect("B.B/.../W.W", 0));

    let chess = |text: &str| kgraph("explore - --json", text).json()["depths"].clone();
    assert!(chess("KN/B.").is_array() && chess("start = 'KN/B.'") == chess("KN/B."));
    let declared = Setup::read(b"start = 'Q.B'\npieces.Q.color = 'white'").unwrap();
    assert_eq!(declared.piece_at("c1".parse().unwrap()).unwrap().to_string(), "black knight B");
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
