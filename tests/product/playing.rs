//! Puzzles built in code, played, and written back.

use std::fs;

use kgraph::{Color, Movement, Piece, Puzzle, SolveOptions, Spec, solve};
use serde_json::json;

fn puzzles() -> impl Iterator<Item = Puzzle> {
    let folders = ["puzzles", "tests/released/files"].map(|folder| fs::read_dir(folder).unwrap());
    let files = folders.into_iter().flatten().map(|entry| fs::read(entry.unwrap().path()).unwrap());
    let narrow =
        "board.size = '1x3'\nstart = { ab = 'a1' }\ngoal = { ab = 'a3' }\npieces.ab.moves = [0, 2]";
    files.chain([narrow.into()]).filter_map(|file| Puzzle::read(&file).ok())
}

#[test]
fn any_position_is_written_as_toml_and_as_json_and_read_back() {
    let mut rng = fastrand::Rng::with_seed(1);
    assert!(puzzles().count() > 50);
    for puzzle in puzzles() {
        let mut position = puzzle.start();
        for _ in 0..3 {
            let rest = position.to_puzzle();
            let (spec, file) = (rest.to_spec(), rest.to_toml());
            let reread: Puzzle = file.parse().unwrap_or_else(|error| panic!("{file}\n{error}"));
            assert_eq!(reread.to_spec(), spec, "{file}");
            let reread: Spec = serde_json::from_value(json!(spec)).unwrap();
            assert_eq!(Puzzle::new(&reread).unwrap().to_spec(), spec);
            if let Some(step) = rng.choice(position.legal_moves()) {
                position.play(step).unwrap();
            }
        }
    }
}

#[test]
fn the_rest_of_a_shortest_solution_is_shortest_from_where_it_has_got_to() {
    let labelled = "start = 'a.b/.../A.B'\npieces = { A.color = 'white', B.color = 'white', \
                    a.color = 'black', b.color = 'black' }";
    for file in [crate::FOUR_KNIGHTS, include_str!("../../puzzles/royal_passage.toml"), labelled] {
        let puzzle: Puzzle = file.parse().unwrap();
        let shortest = |puzzle: &Puzzle| {
            solve(puzzle, &SolveOptions::default()).unwrap().solution().cloned().unwrap()
        };
        let solution = shortest(&puzzle);
        let mut position = puzzle.start();
        for &step in solution.moves() {
            assert!(!position.is_goal() && position.legal_moves().contains(&step));
            position.play(step).unwrap();
            let rest = position.to_puzzle();
            for rest in [rest.to_toml().parse().unwrap(), rest] {
                assert_eq!(position.length() + shortest(&rest).length(), solution.length());
            }
        }
        assert!(position.is_goal());
    }
}

#[test]
fn a_refused_move_says_why_and_changes_nothing() {
    let file = include_str!("../../puzzles/dudeney_bishops.toml");
    let puzzle: Puzzle = file.replace("[rules]", "[rules]\nfirst = 'white'").parse().unwrap();
    let mut position = puzzle.start();
    for (step, words) in [("a1-c3", "attacks"), ("a1-a2", "cannot go"), ("a5-b4", "white's turn")] {
        let refusal = position.play(step.parse().unwrap()).unwrap_err();
        assert!(refusal.message().contains(words), "{refusal}");
    }
    assert_eq!(
        (position.to_string(), position.turn()),
        (puzzle.start().to_string(), Some(Color::White))
    );
}

#[test]
fn a_spec_is_checked_as_a_file_is() {
    let sound = json!({
        "board": "3x3",
        "pieces": [{"symbol": "W", "color": "white"}, {"symbol": "B", "color": "black"}],
        "start": {"a1": "W", "b3": "B"},
    });
    let with = |key: &str, value| {
        let mut spec = sound.clone();
        spec[key] = value;
        serde_json::from_value::<Spec>(spec).unwrap()
    };
    assert!(Puzzle::new(&with("title", json!("x"))).is_ok());
    let mut twice = with("title", json!("x"));
    twice.place(Piece::new("W", Movement::KNIGHT, None), []);
    for (spec, words) in [
        (with("board", json!("##/##")), "no squares"),
        (with("board", json!(".#./.../...")), "b3 is a hole"),
        (with("board", json!("101x100")), "too many"),
        (with("start", json!({})), "no pieces"),
        (with("start", json!({"a1": "W"})), "equal armies"),
        (with("start", json!({"a1": "Q"})), "`Q` on a1"),
        (with("goal", json!({"a9": null})), "a9 is off"),
        (with("goal", json!({"a2": "W", "a3": "W"})), "asks for 2"),
        (with("rules", json!({"no_attack": true})), "attacks"),
        (with("pieces", json!([{"symbol": "a b"}])), "cannot be a piece's symbol"),
        (twice, "two kinds"),
    ] {
        let error = Puzzle::new(&spec).unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
}
