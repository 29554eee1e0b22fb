use std::fs;

use serde_json::{Value, json};

use crate::{FOUR_KNIGHTS, Run, kgraph};

#[test]
fn verify_reads_peoples_moves_and_names_the_first_illegal_one() {
    let verify = |moves: &str| kgraph("verify puzzles/four_knights.toml - --json", moves);
    let published = "1. Nd4-c2-a3-c4-b2, 2. b3d4c2a3c4 # the black ones\r\n3) ♞c1–b3–d4–c2–a3; \
                     B4-C2-D4-B3-C1\na3 -> c2 -> d4 -> b3\nc4 a3\n7.a3-c2-d4 b2-c4-a3-c2-b4 \
                     d4-c2-a3-c4 b4-c2-a3 b3-d4-c2-b4 a3-c2-d4-b3 c4-a3-c2-d4";
    assert_eq!(verify(published).json(), json!({"valid": true, "length": 40}));
    for (moves, number, words) in [
        ("d4-c2 c2-c3", json!(2), "cannot go"),
        ("a4-c3", json!(1), "no piece on a4"),
        ("d4-b3", json!(1), "b3 is taken"),
        ("d4-c2-a1", json!(2), "a1 is a hole"),
        ("d4-c2", Value::Null, "differs from the goal"),
    ] {
        let verdict = verify(moves);
        assert!(
            verdict.code == 1 && verdict.json()["move"] == number && verdict.out.contains(words),
            "{moves}: {}",
            verdict.out
        );
    }
    assert_eq!(verify("d4-c2 hello").code, 2);
    for (name, moves, words) in [
        ("royal_passage", "c1-b2", "black's turn"),
        ("six_knights_no_attack", "a1-b3 c4-a3", "attacks"),
        ("black_knight", "e1-e3", "blocks"),
    ] {
        assert!(
            kgraph(&format!("verify puzzles/{name}.toml -"), moves).out.contains(words),
            "{name}"
        );
    }
}

fn verify(puzzle: &str, moves: &str, flags: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("puzzle.toml");
    fs::write(&file, puzzle).unwrap();
    kgraph(&format!("verify '{}' - --json {flags}", file.display()), moves)
}

/// Two knights of a chess game go from b1 and g1 to e4 and d2.
const OPENING: &str = "start.fen = '8/8/8/8/8/8/8/1N4N1'\ngoal = { N = ['e4', 'd2'] }";

#[test]
fn short_algebraic_pgn_pairs_and_labels_are_read() {
    let pgn = "[Event \"a; b\"]\n[FEN \"8/8/8/8/8/8/8/1N4N1 w - - 0 1\"]\n\n1. Nf3 {or h3,\n and \
               a1-a2} (1. Nh3 Nf2 (1... Ng5)) Nbd2 $1 ; Nc4\n2. Ne4! Nfd2 *";
    for moves in [
        pgn,
        "Nf3 N1d2 Ne4 ♘fd2 1-0",
        "g1-f3 (g1-h3) b1-d2\n(d2-e4)\nf3-d2",
        "7,1 -> 6,3 -> 4,2 -> 5,4\n(2, 1) -> (4, 2)",
        "[7,1]-[6,3]-\n[4,2]-[5,4]; b1 to d2",
    ] {
        let verdict = verify(OPENING, moves, "");
        assert_eq!(verdict.json(), json!({"valid": true, "length": 4}), "{moves}");
    }
    let hero = "board.size = 6\nstart.W = '4,5'\ngoal.W = 'a1'";
    for (arguments, flags) in [("4,5 1,1", ""), ("d5 a1 --json", ""), ("3,4 0,0", "--zero-based")] {
        let path = kgraph(&format!("distance 6 {arguments} {flags}"), "").out;
        assert_eq!(verify(hero, &path, flags).json()["length"], 3, "{path}");
    }
    let mandarin = include_str!("../../puzzles/mandarin.toml");
    let solved = kgraph("solve - --json", mandarin).json();
    let labels = solved["moves"].as_array().unwrap().iter();
    let labels: Vec<_> = labels.map(|step| step["piece"].as_str().unwrap()).collect();
    for list in [labels.join(", ") + ".", labels.join(","), labels.join("\n"), labels.join(" ")] {
        assert_eq!(verify(mandarin, &list, "").json()["length"], 30, "{list}");
    }
}

#[test]
fn no_word_is_skipped() {
    let solved = kgraph("solve - --steps", FOUR_KNIGHTS).out;
    let first_walk = solved.lines().find(|line| line.trim().starts_with("1.")).unwrap();
    let last_word = first_walk.split(' ').next_back().unwrap();
    assert_eq!(verify(FOUR_KNIGHTS, &solved, "").code, 0);
    for (moves, code) in [
        (format!("{solved}1,1 -> 6,6"), 1),
        (format!("{solved}a4-c3"), 1),
        (format!("{solved}and then some on c2"), 2),
        (format!("a4-c3\n\n{solved}"), 2),
        (solved.replacen(last_word, &format!("a1-a2 {last_word}"), 1), 1),
        (solved.replacen(last_word, &format!("oops {last_word}"), 1), 2),
        (solved.replacen("1. W", "1. B", 1), 1),
        (String::new(), 2),
        ("# only a comment".into(), 2),
        ("2, 6, 13".into(), 2),
        ("d4-c2 7".into(), 2),
        ("d4-c2 z".into(), 2),
        ("Qd4-c2".into(), 2),
        ("d4xc2".into(), 2),
        ("1. d4 2. c2".into(), 2),
        ("d4-c2 {a3".into(), 2),
        ("d4-c2 (c2-a3".into(), 2),
        ("[FEN \"4/4/4/N3\"] d4-c2".into(), 2),
        (r#"[{"from": "d4", "to": "c2", "piece": "B"}]"#.into(), 1),
    ] {
        let verdict = verify(FOUR_KNIGHTS, &moves, "");
        assert_eq!(verdict.code, code, "{moves}\n{}{}", verdict.out, verdict.err);
        assert!(code == 2 || !verdict.json()["move"].is_null(), "{moves}");
    }
}

#[test]
fn a_move_that_could_be_several_is_refused_with_its_candidates() {
    let ambiguous = verify(OPENING, "1. Nf3 Nd2", "");
    assert!(ambiguous.code == 2 && ambiguous.err.contains("f3-d2 or b1-d2"), "{}", ambiguous.err);
    let label = verify("start = '1../.../...'\ngoal = '.../..1/...'", "1", "");
    assert!(label.code == 2 && label.err.contains("a3-c2 or a3-b1"), "{}", label.err);
    assert_eq!(verify(OPENING, "g1-f3 (b1-d2) f3-e5", "").code, 2);
    // Two short moves are not the two ends of one.
    assert_eq!(verify(OPENING, "1. Nf3 Ng6", "").json()["move"], 2);
}

#[test]
fn files_of_two_letters_are_not_taken_for_pieces() {
    let gap = ".".repeat(52);
    let puzzle = format!("start = '{gap}♖'\ngoal = '♖{gap}'");
    let solved = kgraph("solve -", &puzzle).out;
    for moves in [solved.as_str(), "ba1-a1", "Rba1-a1", "Ra1"] {
        assert_eq!(verify(&puzzle, moves, "").json()["length"], 1, "{moves}");
    }
    assert_eq!(kgraph::read_moves(solved.as_bytes()).unwrap()[0].from.file, 53);
}

const GUARINI: &str = "start = 'B.B/.../W.W'";

#[test]
fn the_position_tells_a_spaced_walk_from_pairs() {
    let solved = kgraph("solve - --json", FOUR_KNIGHTS).json();
    let squares = |entry: &Value| -> Vec<String> {
        let squares = entry["squares"].as_array().unwrap().iter();
        squares.map(|square| square.as_str().unwrap().into()).collect()
    };
    let walks: Vec<_> = solved["walks"].as_array().unwrap().iter().map(squares).collect();
    let spaced: Vec<_> = walks.iter().map(|walk| walk.join(" ")).collect();
    let pairs: Vec<_> =
        walks.iter().flat_map(|walk| walk.windows(2)).map(|pair| pair.join(" ")).collect();
    let half_joined: Vec<_> = spaced
        .iter()
        .map(|walk| walk.replacen(' ', "+", 3).replace(' ', "-").replace('+', " "))
        .collect();
    for text in [
        spaced.join("\n"),
        spaced.join(" "),
        spaced.join(", "),
        pairs.join(" "),
        half_joined.join("\n"),
    ] {
        assert_eq!(
            verify(FOUR_KNIGHTS, &text, "").json(),
            json!({"valid": true, "length": 40}),
            "{text}"
        );
    }
    assert_eq!(kgraph::read_moves(pairs.join(" ").as_bytes()).unwrap().len(), 40);
    let blocked = verify(FOUR_KNIGHTS, "# first\nd4 c2 b4", "").json();
    assert_eq!((&blocked["move"], &blocked["line"]), (&json!(2), &json!(2)));
    let lone = "start = 'W../.../...'\ngoal = '.../.../W..'";
    assert_eq!(verify(lone, "1. 0 5 6", "--labels numbers").json()["length"], 2);
}

#[test]
fn a_game_is_read_as_chess_programs_write_it() {
    let tags = "[Result \"*\"]\n[FEN \"8/8/8/8/8/n1n5/8/N1N5 w - - 0 1\"]\n[SetUp \"1\"]\n\n";
    let moves = "1. Na2 Nc2 2. Nb3 Nb1 3. Nc3 Nba3 4. Nc1 Na1 5. N1a2 Nb3 6. Nb1 Nc2 7. Na3 Nca1 \
                 8. Nc3 Nc1 *";
    let game = format!("{tags}{moves}");
    for text in [
        game.clone(),
        moves.into(),
        format!("% exported\n; by a program\n{game}"),
        format!("; a comment\n{moves}"),
        game.replace("Nc2 2.", "Nc2$1 2."),
        game.replace("Nc2 2.", "Nc2 (1... Nb1# 2. Nb3) 2."),
        moves.replace("Nc2 2.", "Nc2# 2."),
        game.replace("Na2 Nc2", "Na2 {so far\nOptimal: 16 moves} 1... Nc2"),
    ] {
        assert_eq!(
            verify(GUARINI, &text, "").json(),
            json!({"valid": true, "length": 16}),
            "{text}"
        );
    }
    for (text, words) in [
        (game.replace("n1n5/8/N1N5", "N1N5/8/n1n5"), "not the puzzle's start"),
        (game.replace("n1n5", "r1n5"), "the black knight B on a3"),
        ("1. Na2 2. Nc2".into(), "could be"),
        (format!("{moves}\nOptimal: 16 moves"), "before or in the verdict"),
        ("Optimal: a1-b3".into(), "before or in the verdict"),
    ] {
        let refused = verify(GUARINI, &text, "");
        assert!(refused.code == 2 && refused.err.contains(words), "{text}\n{}", refused.err);
    }
}

/// The strategy is that of the puzzle's author, Lovro Šubelj.
#[test]
fn a_walk_may_be_given_by_its_ends_and_its_steps() {
    let walks = "W 3 7 4,B 5 2 4,B 9 4 4,W 1 9 4,B 4 5 3,B 2 3 3,W 7 1 4,B 3 2 3,B 5 4 3,W 1 5 3,\
                 B 4 1 2,B 2 3 3";
    let line = |walk: &str| {
        let [side, from, to, steps] = walk.split(' ').collect::<Vec<_>>()[..] else { panic!() };
        format!("{} {from} -> {to} ({steps} steps)\n", if side == "W" { "White" } else { "Black" })
    };
    let text: String = walks.split(',').map(line).collect();
    let numbered = |text: &str| verify(FOUR_KNIGHTS, text, "--labels numbers").json();
    assert_eq!(numbered(&text), json!({"valid": true, "length": 40}));
    assert!(verify(FOUR_KNIGHTS, &text, "").err.contains("--labels numbers"));
    for (old, new, line, words) in [
        ("5 -> 2 (4", "5 -> 2 (6", 2, "takes 4 steps, not 6"),
        ("9 -> 4", "9 -> 0", 3, "no free route"),
        ("Black 9", "White 9", 3, "holds the black knight"),
        ("3 -> 7", "4 -> 8", 1, "numbers the squares from 0"),
    ] {
        let verdict = numbered(&text.replace(old, new));
        assert!(
            verdict["line"] == line && verdict["reason"].as_str().unwrap().contains(words),
            "{verdict}"
        );
    }
    assert!(verify(FOUR_KNIGHTS, "3,3 -> 2,1", "").out.contains("1,1 at the bottom left"));
    assert_eq!(verify(FOUR_KNIGHTS, "white knight d4-c2-a3 (3 moves)", "").code, 2);
}

#[test]
fn a_correct_solution_is_valid_however_its_lines_are_broken_and_numbered() {
    let corner = "start = '..../..../..../W...'\ngoal = '...W/..../..../....'";
    for (text, flags, length) in [
        ("a1 b3 c1\nd3 b2 c4 a3 c2 d4", "", 8),
        ("a1\nb3\nd4", "", 2),
        ("a1 b3 d4 W", "", 2),
        ("a1 -> c2 -> a3\n-> b1 -> d2 -> b3 -> d4", "", 6),
        ("-> a1-b3\n-> b3-d4", "", 2),
        ("a1-b3, b3-d4 (2 moves)", "", 2),
        ("Move 1: a1 to b3\nMove 2: White knight from b3 to d4", "", 2),
        ("1. Nb3 (1. Nxc2 e4 {a ) in a comment}) 2. Nd4 *", "", 2),
        ("1 - 12-5\n2 - 5-3", "--labels numbers", 2),
        ("12 3 (2 steps)", "--labels numbers", 2),
    ] {
        assert_eq!(
            verify(corner, text, flags).json(),
            json!({"valid": true, "length": length}),
            "{text}"
        );
    }
    // Lines of two squares are single moves, so a missing one is not filled in.
    assert_eq!(verify(corner, "a1 c2\na3 b1\nd2 b3\nb3 d4", "").code, 1);
    assert_eq!(verify(corner, "12,5,3", "--labels numbers").code, 2);
    assert_eq!(verify(corner, "[Event \"x\"]\n1. Nb3 *\n[Event \"y\"]\n1. Nd4 *", "").code, 2);
}
