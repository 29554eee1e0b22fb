use std::fs;

use kgraph::{Puzzle, Setup, read_moves};

use crate::{FOUR_KNIGHTS, kgraph};

fn moves(file: impl AsRef<[u8]>) -> Vec<(String, String)> {
    let answer = kgraph("solve - --json", file).json();
    answer["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| (step["from"].to_string(), step["to"].to_string()))
        .collect()
}

#[test]
fn files_as_people_save_and_type_them_read_like_a_clean_one() {
    let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
        (mark.to_owned() + FOUR_KNIGHTS).encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let knights = |white: &str, black: &str| {
        format!("start = '. {white} . {white}/. {black} . #/# . . #/# # {black} #'")
    };
    let texts = [
        FOUR_KNIGHTS.replace('\n', "\r\n"),
        FOUR_KNIGHTS.replace('\n', "\r"),
        format!("\u{feff}{FOUR_KNIGHTS}"),
        FOUR_KNIGHTS.replace('\n', "  \n \t"),
        FOUR_KNIGHTS.replace(' ', "\t"),
        FOUR_KNIGHTS.replace(' ', "\u{a0}"),
        FOUR_KNIGHTS.replace("\"swap\"", "“swap”"),
        FOUR_KNIGHTS.to_uppercase(),
        format!("```toml\n{FOUR_KNIGHTS}```\n"),
        knights("w", "b"),
        knights("N", "n"),
        knights("♘\u{fe0e}", "♞\u{fe0f}").replace(' ', ""),
        "start = '.W.W/.B.#/#..#/##B#'\ngoal = '.n.n/.N.#/#..#/##N#'".into(),
        "start = { fen = '1N1N/1n1*/*2*/**n* w - - 0 1' }".into(),
        "[board]\nsize = '4X4'\nholes = ['d3', 'A2', 'd2', 'a1', 'b1', 'd1']\n[start]\nW = ['b4', \
         'D4']\nB = ['b3', 'c1']"
            .into(),
        "[board]\nsquares = ['a4', 'b4', 'c4', 'd4', 'a3', 'b3', 'c3', 'b2', 'c2', \
         'c1']\n[start]\nW = ['b4', 'd4']\nB = ['b3', 'c1']"
            .into(),
        "board.diagram = '..../...#/#..#/##.#'\nstart = { W = ['b4', 'd4'], B = ['b3', 'c1'] \
         }\ngoal = { B = ['b4', 'd4'], W = ['b3', 'c1'] }"
            .into(),
    ];
    let windows_1252 =
        FOUR_KNIGHTS.chars().map(|letter| u8::try_from(letter).unwrap_or(0x8a)).collect();
    let clean = moves(FOUR_KNIGHTS);
    assert_eq!(clean.len(), 40);
    for file in texts.map(String::into_bytes).into_iter().chain([
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        windows_1252,
    ]) {
        assert_eq!(moves(&file), clean, "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn each_mistake_has_its_place_and_its_fix() {
    for (file, place, message, help) in [
        ("start = '''\nW.B\n..\n...'''", (3, 1), "row 2 has 2 cells", "`#`"),
        ("start = 'W.B/.x./...'", (1, 15), "unknown symbol `x` on b2", "[pieces]"),
        ("start = 'W.B'\ngaol = 'swap'", (2, 1), "unknown key `gaol`", "`goal`"),
        ("start = 'W.B'\n[expect]\ngoal = 'swap'", (3, 1), "unknown key `goal`", "above the first"),
        ("start = 'WWB/...'", (1, 9), "white has 2 knights and black has 1", "goal"),
        ("start = 'W.B/...'\ngoal = 'B.W'", (2, 8), "3x1, but the start is 3x2", "same shape"),
        ("start = 'W.B/#..'\ngoal = 'B../W..'", (2, 13), "a1 is a square here", "`#`"),
        (
            "board = { size = '3x3', holes = ['a1'] }\nstart = { W = ['a1'], B = ['c3'] }",
            (2, 16),
            "a1 is a hole",
            "a1 to c3",
        ),
        (
            "board.size = '3x3'\nstart = { W = ['a1'], B = ['a1'] }",
            (2, 28),
            "both `W` and `B`",
            "once",
        ),
        ("start = 'N.B/...'", (1, 12), "bishop or a black knight", "B = { moves = \"bishop\""),
        ("start = 'W.B'\npieces.W.moves = [0, 0]", (2, 18), "(0, 0)", "none"),
        ("start.fen = 'n1n/3/N$N'", (1, 21), "cannot stand in a FEN", "`*`"),
        ("start.fen = 'n1n/4/N1N'", (1, 18), "row 2 has 4 cells", "`*`"),
        ("start = 'W../...'\ngoal = '..B/...'", (2, 11), "which the start lacks", "`W`"),
        (
            "start = '1../...'\ngoal = '.../..1'\nrules.turns = 'alternate'",
            (1, 10),
            "`1` has no colour",
            "color",
        ),
        (
            "start = 'W../..B'\nrules.no_attack = true",
            (1, 10),
            "W on a2 attacks the black knight B on c1",
            "no_attack",
        ),
        ("start = 'W.B'\nrules.metric = 'play'", (2, 16), "unknown value", "`plays`"),
    ] {
        let error = file.parse::<Puzzle>().unwrap_err();
        let problem = &error.problems()[0];
        assert!(
            problem.place == Some(place)
                && problem.error.message().contains(message)
                && problem.error.help().contains(help),
            "{file}\n{error}"
        );
    }
}

#[test]
fn all_mistakes_are_reported_at_once() {
    let refused = kgraph("solve - --json", "titel = 'x'\nstart = 'W.B/.z/...'\nrules.turns = 3");
    assert_eq!((refused.code, refused.err.matches("error").count()), (2, 4), "{}", refused.err);
    let error = &refused.json()["error"];
    assert_eq!(
        (error["problems"].as_array().unwrap().len(), &error["message"]),
        (4, &"unknown key `titel`".into())
    );
    let first = serde_json::json!({
        "line": 1,
        "column": 1,
        "message": "unknown key `titel`",
        "help": "did you mean `title`?",
    });
    assert_eq!(error["problems"][0], first);
    for arguments in ["solve no_such_file", "solve - --method best", "distance 8 a1 z9", "tour"] {
        let refused = kgraph(&format!("{arguments} --json"), "");
        let problem = &refused.json()["error"]["problems"][0];
        assert!(refused.code == 2 && problem["line"].is_null() && problem["help"].is_string());
        assert!(refused.err.contains(problem["message"].as_str().unwrap()), "{}", refused.err);
    }
    let missing = kgraph("solve no_such_file.toml", "");
    assert!(missing.code == 2 && missing.err.contains("no_such_file.toml"));
}

#[test]
fn input_past_a_limit_is_refused_in_a_few_words() {
    let row = |cell: &str, count: usize| format!("start = '{}'", cell.repeat(count));
    for file in [
        " ".repeat(41 << 20),
        format!("a = {}", "[".repeat(100_000)),
        "a.".repeat(5000) + "a = 1",
        row("WB.", 600),
        row("W", 20_000),
        row("x", 9000),
        "board.size = '99999x99999'".into(),
        "start.fen = '99999999999999999999'".into(),
    ] {
        let refused = kgraph("solve -", &file);
        assert!(refused.code == 2 && refused.err.len() < 1000, "{}", refused.err);
    }
}

#[test]
fn escape_codes_in_a_file_do_not_reach_the_terminal() {
    for file in [
        "title = \"\\u001b[2J\"\nstart = 'B.B/.../W.W'",
        "start = \"B\\u001bB/.../W.W\"",
        "\x1b[2J = 1",
    ] {
        let run = kgraph("solve -", file);
        assert!(!run.out.contains('\x1b') && !run.err.contains('\x1b'));
    }
}

#[test]
fn mutated_files_never_panic() {
    let mut seeds: Vec<Vec<u8>> = fs::read_dir("puzzles")
        .unwrap()
        .map(|entry| fs::read(entry.unwrap().path()).unwrap())
        .collect();
    seeds.sort();
    seeds.extend(
        ["solve -", "solve - --json"]
            .map(|arguments| kgraph(arguments, FOUR_KNIGHTS).out.into_bytes()),
    );
    seeds.push("1. Nd4-c2, ♞b3–d4 (a3c4)".into());
    seeds.push(
        "[FEN \"1N1N/1n1*/*2*/**n* w\"]\n1. Nbc2 {x} (1. N4c2 $1) 3,2 -> [1, 3] W 2 1-0".into(),
    );
    let puzzle: Puzzle = FOUR_KNIGHTS.parse().unwrap();
    let splices = [
        "(",
        ")",
        ",",
        ".",
        "/",
        "#",
        "?",
        "\"",
        "\n",
        " ",
        "0",
        "99999999999999999999",
        "[",
        "{",
        "♞",
        "\u{fe0f}",
        "é",
        "\\",
        "-",
        "*",
        "a1",
        "=",
        "N",
    ];
    let (mut rng, mut accepted, mut refused) = (fastrand::Rng::with_seed(1), 0, 0);
    for _ in 0..20_000 {
        let mut file = rng.choice(&seeds).unwrap().clone();
        for _ in 0..rng.usize(1..4) {
            let start = rng.usize(..=file.len());
            let end = (start + rng.usize(..3)).min(file.len());
            let splice = if rng.usize(..8) == 0 {
                vec![rng.u8(..)]
            } else {
                rng.choice(splices).unwrap().into()
            };
            file.splice(start..end, splice);
        }
        for result in [
            puzzle.verify_text(&file, false).map(drop),
            Puzzle::read(&file).map(drop),
            Setup::read(&file).map(drop),
            read_moves(&file).map(drop),
        ] {
            match result {
                Ok(()) => accepted += 1,
                Err(error) => refused += usize::from(error.to_string().contains("help")),
            }
        }
    }
    assert!(
        accepted > 3000 && accepted + refused == 80_000,
        "{accepted} accepted, {refused} refused with help"
    );
}

#[test]
fn an_unknown_symbol_is_told_what_it_likely_means() {
    for (start, help) in [
        ("W♙B", "pawns are not supported"),
        ("W-B", "write `.`"),
        ("WXB", "write `#`"),
        ("WRB", "if this is a rook"),
    ] {
        let error = format!("start = '{start}'").parse::<Puzzle>().unwrap_err();
        assert!(error.problems()[0].error.help().contains(help), "{error}");
    }
}

#[test]
fn what_may_not_be_meant_keeps_its_meaning_and_gets_a_warning() {
    for (file, code, words) in [
        (&b"start = '0w0/w0b/0b0'"[..], 1, "`0` is read as a knight"),
        (b"start = 'B.B/.../W.W'\n# caf\xe9", 0, "0xE9 on line 2 is not Unicode"),
        (b"start.fen = 'B1B/3/W1W'\npieces.W.color = 'white'", 0, "not a bishop"),
        (b"start.fen = 'n1n/3/N1N b'\nrules.turns = 'alternate'", 0, "first = \"black\""),
        (b"start = 'B.B/.../W.W'\nrules = { turns = 'any', first = 'white' }", 0, "no effect"),
    ] {
        let solved = kgraph("solve -", file);
        assert!(solved.code == code && solved.err.contains(words), "{}", solved.err);
    }
    assert_eq!(kgraph("solve - --json", "start = '.w./w.b/.b.'").json()["length"], 16);
}

#[test]
fn a_fen_keeps_its_bishops_and_its_ranks() {
    let file = "start.fen = 'W1B/3'\npieces.W = { moves = 'wazir', color = 'white' }";
    let setup = Setup::read(file.as_bytes()).unwrap();
    assert_eq!(setup.piece_at("c2".parse().unwrap()).unwrap().to_string(), "white bishop B");
    for fen in ["n1n/3/N1N/ w", "n1n/ 3/ N1N/ b - - 0 1"] {
        assert_eq!(moves(format!("start.fen = '{fen}'")).len(), 16);
    }
}

#[test]
fn rare_line_ends_may_stand_inside_a_title_or_a_comment() {
    let file = "title = 'a\u{2028}b' # c\u{2029}d\nstart = \"\"\"B.B\u{2028}...\n W.W\"\"\"";
    let puzzle: Puzzle = file.parse().unwrap();
    assert_eq!((puzzle.setup().title(), puzzle.setup().board().ranks()), (Some("a\u{2028}b"), 3));
}

#[test]
fn legacy_encodings_are_told_apart() {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    let western =
        ["café", "Šubelj", "Rätsel", "3×3", "–", "Dudeney’s", "©1917", "señor", "½", "ÉÉ"];
    let pairs = western.iter().flat_map(|one| western.map(|other| format!("{one} {other}")));
    let titles = pairs.map(|title| (title, WINDOWS_1252));
    let others = [("Задача о конях".into(), WINDOWS_1251), ("桂馬の入れ替え".into(), SHIFT_JIS)];
    for (title, encoding) in titles.chain(others) {
        let file = format!("title = '{title}'\nboard.size = 3");
        assert_eq!(Setup::read(&encoding.encode(&file).0).unwrap().title(), Some(&*title));
    }
}

#[test]
fn a_command_says_what_it_leaves_unused() {
    let camels = "board.size = 4\npieces.W.moves = 'camel'\nrules.no_attack = true";
    for (arguments, file, words) in [
        ("design - --white 1 --black 1", camels, "ignores the pieces."),
        ("export -", camels, "ignores the pieces and the rules."),
        ("distance - a4 c1", FOUR_KNIGHTS, "ignores the pieces and the goal."),
        ("tour -", FOUR_KNIGHTS, "ignores the pieces"),
        ("analyze -", "start = '♜../..♖'", "for the knight's move"),
        ("distance - 0,0 --zero-based", "board = { size = 4, holes = '2,2' }", "count from 1"),
    ] {
        let answer = kgraph(arguments, file);
        assert!(answer.code <= 1 && answer.err.contains(words), "{arguments}: {}", answer.err);
    }
}

#[test]
fn a_right_to_left_override_does_not_reach_the_terminal() {
    let file = "start = \"\\u202e../.../...\"\ngoal = \"%\"\npieces.\"\\u202e\" = {}";
    for goal in [".../..\\u202e/...", ".../.\\u202e./...", "\\u202e\\u202e./.../...", "\u{202e}"] {
        for flags in ["--steps", "--json"] {
            let run = kgraph(&format!("solve - {flags}"), file.replace('%', goal));
            assert!(!(run.out + &run.err).contains('\u{202e}'), "{goal} {flags}");
        }
    }
}
