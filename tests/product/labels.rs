//! `--labels numbers`, and how `verify` compares a solution with `[expect]`.

use serde_json::json;

use crate::{FOUR_KNIGHTS, Run, kgraph};

fn verified(flags: &str, puzzle: &str, solution: &str) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, puzzle).unwrap();
    kgraph(&format!("verify '{}' - {flags}", file.path().display()), solution)
}

fn has_square_name(text: &str) -> bool {
    text.split(|letter: char| !letter.is_alphanumeric())
        .any(|word| word.parse::<kgraph::Square>().is_ok())
}

#[test]
fn no_command_names_a_square_that_it_should_number() {
    let impossible = [
        "start = 'B.B/.../W.W'\ngoal = 'B.W/.../W.B'",
        "start = 'B../.W./...'",
        "start = 'WB#/.BW/WB#/#WB'",
    ];
    for file in impossible.into_iter().chain([FOUR_KNIGHTS]) {
        for arguments in ["solve -", "solve - --json", "analyze -", "analyze - --json"] {
            let [named, numbered] = ["names", "numbers"]
                .map(|labels| kgraph(&format!("{arguments} --labels {labels}"), file).out);
            assert!(has_square_name(&named) && !has_square_name(&numbered), "{numbered}");
        }
    }
    let bridges =
        kgraph("analyze - --labels numbers --json", FOUR_KNIGHTS).json()["bridges"].clone();
    assert!(bridges.as_array().unwrap().contains(&json!(["1", "8"])), "{bridges}");
}

#[test]
fn verify_reads_what_solve_numbers() {
    let digits = "start = '1.2/.../3.4'\ngoal = '4.3/.../2.1'";
    let like_squares = "start = 'a1 . b1 / . . . / . . .'\ngoal = 'b1 . a1 / . . . / . . .'\n\
                        pieces = { a1 = {}, b1 = {} }";
    for file in [FOUR_KNIGHTS, digits, like_squares] {
        for flags in ["", "--json", "--steps", "--count"] {
            let solved = kgraph(&format!("solve - --labels numbers {flags}"), file).out;
            let verdict = verified("--labels numbers", file, &solved);
            assert_eq!(verdict.code, 0, "{solved}{}", verdict.err);
        }
    }
    let taken = verified("--labels numbers", FOUR_KNIGHTS, "3→8, 1 -> 8");
    assert!(taken.out.contains("1-8: 8 is taken"), "{}", taken.out);
    let beyond = verified("--labels numbers", FOUR_KNIGHTS, "3-10");
    assert!(beyond.code == 2 && beyond.err.contains("from 0 to 9"), "{}", beyond.err);
    assert_eq!(verified("", FOUR_KNIGHTS, "3-8").code, 2);
}

#[test]
fn render_reads_a_solution_with_the_flags_that_verify_takes() {
    let numbered = kgraph("solve puzzles/four_knights.toml --labels numbers", "").out;
    let named = kgraph("solve puzzles/four_knights.toml", "").out;
    let strip = "render puzzles/four_knights.toml --solution - --view strip --labels numbers -o -";
    let [from_numbers, from_names] = [numbered, named].map(|moves| kgraph(strip, moves));
    assert_eq!(from_numbers.code, 0, "{}", from_numbers.err);
    assert_eq!(from_numbers.out, from_names.out);

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "start = '.../.../W..'\ngoal = '.../..W/...'").unwrap();
    for (flags, moves, code) in [
        ("--zero-based", "0,0 -> 2,1", 0),
        ("--zero-based", "1,1 -> 3,2", 1),
        ("--labels numbers", "6-5", 0),
        ("--labels numbers", "6-1", 1),
        ("--labels numbers", "1 - a1-c2", 0),
        ("", "6-5", 2),
    ] {
        let run =
            kgraph(&format!("render '{}' --solution - -o - {flags}", file.path().display()), moves);
        assert_eq!(run.code, code, "{flags} {moves}: {}", run.err);
    }
}

#[test]
fn a_numbered_picture_gives_its_reason_in_numbers() {
    let svg = kgraph("render puzzles/guarini_crossed.toml --labels numbers -o -", "").out;
    assert!(svg.contains("the squares 0, 5, 6, 1, 8, 3, 2, 7 form a ring"), "{svg}");
}

#[test]
fn verify_compares_a_valid_solution_with_the_expectation() {
    for (expect, words, key) in [
        ("length = 3", "That is the shortest", json!(null)),
        ("length = 1", "the shortest takes only 1.", json!(1)),
        ("length = 5", "takes 5, is wrong", json!(5)),
        ("impossible = true", "is wrong", json!("impossible")),
    ] {
        let file = format!("start = 'W../.../...'\ngoal = '.../..W/...'\n[expect]\n{expect}");
        let [text, object] = ["", "--json"].map(|flags| verified(flags, &file, "a3-c2-a3-c2"));
        assert!(text.code == 0 && text.out.contains(words), "{}", text.out);
        assert_eq!(object.json()["expected"], key);
    }
}
