use std::fs;

use serde_json::{Value, json};

use crate::{FOUR_KNIGHTS, command, kgraph, run};

fn collected(name: &str) -> String {
    fs::read_to_string(format!("puzzles/{name}.toml")).unwrap()
}

#[test]
fn every_puzzle_is_built_in_credited_and_has_its_expected_answer() {
    let listed = kgraph("puzzles --json", "").json()["puzzles"].as_array().unwrap().clone();
    assert_eq!(listed.len(), fs::read_dir("puzzles").unwrap().count());
    assert!(listed.len() >= 20);
    let folder = tempfile::tempdir().unwrap();
    for entry in listed {
        let name = entry["name"].as_str().unwrap();
        let text = collected(name);
        assert_eq!(kgraph(&format!("puzzles {name}"), "").out, text);
        assert!(
            ["title", "description", "source"].iter().all(|key| entry[key].is_string())
                && text.contains("[expect]"),
            "{name}"
        );
        let solved = kgraph("solve - --json", &text);
        let (status, code) =
            if entry["length"].is_null() { ("impossible", 1) } else { ("optimal", 0) };
        assert_eq!(
            (&solved.json()["status"], &solved.json()["length"], solved.code, solved.err.as_str()),
            (&json!(status), &entry["length"], code, ""),
            "{name}"
        );
        for output in
            [solved.out, kgraph("solve - --steps", &text).out].into_iter().filter(|_| code == 0)
        {
            let file = folder.path().join("solution");
            fs::write(&file, output).unwrap();
            assert_eq!(
                kgraph(&format!("verify - '{}' --json", file.display()), &text).json(),
                json!({"valid": true, "length": entry["length"]}),
                "{name}"
            );
        }
    }
}

#[test]
fn published_counts_of_shortest_solutions() {
    for (name, count) in
        [("four_knights", "129591000"), ("seventh_guest", "1200"), ("black_knight", "1")]
    {
        for method in ["auto", "bfs", "heuristic"] {
            assert_eq!(
                kgraph(&format!("solve - --count --json --method {method}"), collected(name))
                    .json()["solutions"],
                count,
                "{name} by {method}"
            );
        }
    }
}

#[test]
fn the_mandarin_has_its_published_two_shortest_solutions() {
    let count = |file: &str, method: &str| {
        let answer = kgraph(&format!("solve - --count --json --method {method}"), file).json();
        (answer["length"].clone(), answer["solutions"].clone())
    };
    let file = collected("mandarin");
    for method in ["auto", "heuristic"] {
        assert_eq!(count(&file, method), (json!(30), json!("2")), "{method}");
    }
    // Breadth-first search takes most of a minute from the start, so it begins six moves later.
    let puzzle: kgraph::Puzzle = file.parse().unwrap();
    let outcome = kgraph::solve(&puzzle, &kgraph::SolveOptions::default()).unwrap();
    let mut position = puzzle.start();
    for &step in &outcome.solution().unwrap().moves()[..6] {
        position.play(step).unwrap();
    }
    let later = position.to_puzzle().to_toml();
    assert_eq!(count(&later, "bfs"), (json!(24), count(&later, "heuristic").1));
}

#[test]
fn published_answers_under_other_rules() {
    let cases = [
        (".W.W/.B.#/#..#/##B#", "metric = 'plays'", json!(12)),
        ("BBB/.../.../WWW", "metric = 'plays'", json!(8)),
        ("B###/...W/BW.#/..##", "metric = 'plays'", json!(12)),
        ("B###/...W/BW.#/..##", "turns = 'alternate'", Value::Null),
        ("#B###/#.#WW/##.##/BB#.#/###W#", "metric = 'moves'", json!(30)),
    ];
    for (start, rule, length) in cases {
        let answer = kgraph("solve - --json", format!("start = '{start}'\n[rules]\n{rule}")).json();
        assert_eq!(
            (&answer["length"], answer["status"] == "impossible"),
            (&length, length.is_null()),
            "{start} {rule}"
        );
    }
}

#[test]
fn rungs_of_the_ladder_by_every_method() {
    for (start, length) in [
        ("BBBB/..../..../WWWW", 16),
        ("BBBB/BBBB/..../WWWW/WWWW", 26),
        ("BBB/BBB/BBB/.../WWW/WWW/WWW", 42),
    ] {
        for method in ["auto", "bfs", "heuristic"] {
            let outputs = [1, 3].map(|threads| {
                kgraph(
                    &format!("solve - --json --method {method} --threads {threads}"),
                    format!("start = '{start}'"),
                )
            });
            assert_eq!(outputs[0].json()["length"], length, "{start} by {method}");
            assert_eq!(outputs[0].out, outputs[1].out);
        }
    }
}

#[test]
fn roomy_boards_with_and_without_a_jam_are_proved_alike_at_any_thread_count() {
    for (start, length) in [
        ("BBBBBB/BBBBBB/....../....../WWWWWW/WWWWWW", 48),
        // The assignment bound is 46.
        ("BBBBBB/BBBBBB/....../.....W/WWWWWW/WWWW#W", 48),
    ] {
        let outputs = [1, 3].map(|threads| {
            kgraph(&format!("solve - --json --threads {threads}"), format!("start = '{start}'"))
        });
        assert_eq!((outputs[0].code, &outputs[0].json()["length"]), (0, &length.into()), "{start}");
        assert_eq!(outputs[0].out, outputs[1].out);
    }
}

#[test]
fn the_four_knights_read_as_twelve_walks() {
    let solved = kgraph("solve -", FOUR_KNIGHTS);
    assert!(
        solved.out.contains("Optimal: 40 moves.") && solved.out.contains(" 12. "),
        "{}",
        solved.out
    );
}

#[test]
fn censuses() {
    let depths = "[1,2,3,5,7,10,13,16,21,30,41,53,55,50,41,35,35,44,47,50,49,43,34,29,24,21,20,19,\
                  19,23,29,41,48,48,43,38,34,33,29,24,18,13,8,6,4,2,1,1]";
    let census = kgraph("explore - --json", FOUR_KNIGHTS).json();
    assert_eq!(
        (&census["positions"], census["depths"].to_string()),
        (&json!(1260), depths.to_owned())
    );
    let census = kgraph("explore - --json --max-memory 48M", collected("seventh_guest")).json();
    assert_eq!(
        (&census["positions"], census["depths"].as_array().unwrap().len() - 1),
        (&json!(67_603_900), 39)
    );
    let crowded = "start = 'BBBB/BBBB/B..W/WWWW/WWWW'";
    let portable =
        run(command("explore - --json --threads 1").env("KGRAPH_PORTABLE", "1"), crowded).json();
    assert_eq!(
        (&portable["positions"], &portable),
        (&json!(9_237_800), &kgraph("explore - --json", crowded).json())
    );
}

#[test]
fn large_layers_of_keys_match_the_bit_arrays() {
    // The far corner's squares push the board past 64 without giving any knight a move.
    let rows = ["BBBB", "....", "....", "WWWW"].map(|row| format!("{row}##{}", ".".repeat(14)));
    assert_eq!(
        kgraph("explore - --json", format!("start = '{}'", rows.join("/"))).json(),
        kgraph("explore - --json", "start = 'BBBB/..../..../WWWW'").json()
    );
}

#[test]
fn reasons_name_their_squares() {
    for (file, words) in [
        (collected("guarini_crossed").as_str(), "a3, c2, a1, b3, c1, a2, c3, b1 form a ring"),
        ("start = 'B../.W./...'", "on b2 cannot reach any of its targets"),
        (&collected("eight_puzzle_swapped"), "wrong parity"),
        (
            "start = 'B###/...W/BW.#/..##'\nrules.turns = 'alternate'",
            "reachable positions were tried",
        ),
    ] {
        let answer = kgraph("solve - --json", file);
        assert!(
            answer.code == 1 && answer.json()["reason"].as_str().unwrap().contains(words),
            "{}",
            answer.out
        );
    }
}

#[test]
fn a_wrong_expectation_only_warns_and_a_meaningless_count_is_refused() {
    let solved = kgraph("solve - --json", FOUR_KNIGHTS.replace("= 40", "= 38"));
    assert!(solved.code == 0 && solved.json()["length"] == 40 && solved.err.contains("38"));
    let refused = kgraph("solve - --count", collected("guarini_plays"));
    assert!(refused.code == 2 && refused.err.contains("no meaning"));
}

#[test]
fn the_library_gives_the_json_of_the_command_with_walks_and_a_proof() {
    let printed = kgraph("solve -  --json", FOUR_KNIGHTS).json();
    let answer = kgraph::answer(&FOUR_KNIGHTS.parse().unwrap(), &kgraph::SolveOptions::default());
    assert_eq!(json!(answer.unwrap()), printed);
    let walks = printed["walks"].as_array().unwrap();
    let moves: usize = walks.iter().map(|walk| walk["squares"].as_array().unwrap().len() - 1).sum();
    assert_eq!(
        (walks.len(), moves, &walks[0]["squares"][0]),
        (12, 40, &printed["moves"][0]["from"])
    );
    // Which engine finishes first may change, but the manual must list it.
    for name in ["four_knights", "ranks_8x8", "guarini_crossed"] {
        let method = kgraph("solve - --json", collected(name)).json()["proof"]["method"].take();
        let entry = format!("`{}`", method.as_str().unwrap());
        assert!(include_str!("../../docs/search.md").contains(&entry), "{entry}");
    }
}

#[test]
fn the_library_names_no_flag_and_the_command_line_does() {
    fn sources(folder: &std::path::Path) -> Vec<std::path::PathBuf> {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let paths = paths.filter(|path| !path.ends_with("cli") && !path.ends_with("bin"));
        paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
    }
    for path in
        sources("src".as_ref()).iter().filter(|path| path.extension() == Some("rs".as_ref()))
    {
        let text = fs::read_to_string(path).unwrap();
        let mut code = text.lines().filter(|line| !line.trim().starts_with("//"));
        assert!(code.all(|line| !line.contains("`--")), "{}", path.display());
    }
    for (arguments, flag) in [
        ("distance 8 0,0 1,1", "--zero-based"),
        ("distance 200 a1 b1 --method dfs", "--method"),
        ("distance 99 1,1 99,30 --all", "--all"),
        ("analyze 200 --max-memory 1M", "--max-memory"),
        ("solve puzzles/guarini_plays.toml --count", "--count"),
        ("design 3x4 --white 1 --black 1 --unique --metric plays", "--unique"),
        ("export 101 --layout untangled", "--layout board"),
    ] {
        assert!(kgraph(arguments, "").err.contains(flag), "{arguments}");
    }
}

#[test]
fn the_farthest_position_and_the_diameter_of_the_four_knights() {
    let census = kgraph("explore - --farthest --diameter --json", FOUR_KNIGHTS).json();
    assert_eq!(
        (&census["farthest"], &census["diameter"]),
        (&json!(["B.W./..B#/#W.#/##.#"]), &json!(56))
    );
}

#[test]
fn a_diameter_that_is_out_of_reach_comes_as_bounds() {
    let file = "start = 'BBBB/BBBB/B..W/WWWW/WWWW'";
    let run = kgraph("explore - --farthest --diameter --json --max-memory 16M", file);
    let (census, depths) = (run.json(), run.json()["depths"].as_array().unwrap().clone());
    assert_eq!(
        (run.code, &census["diameter"], &census["stopped"]),
        (3, &Value::Null, &json!("memory"))
    );
    let [least, most] = [0, 1].map(|end| census["diameter_bounds"][end].as_u64().unwrap());
    assert!(depths.len() as u64 - 1 <= least && least < most && most < 2 * depths.len() as u64);
    let farthest = census["farthest"].as_array().unwrap();
    assert_eq!(farthest.len() as u64, depths[depths.len() - 1].as_u64().unwrap().min(100));
    let solved = kgraph("solve - --json --method bfs", format!("{file}\ngoal = {}", farthest[0]));
    assert_eq!(solved.json()["length"], depths.len() - 1);
}
