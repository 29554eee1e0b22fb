//! The arguments of `explain`, and their pictures.

use std::collections::BTreeMap;
use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::{FOUR_KNIGHTS, kgraph};

fn explained(name: &str) -> Value {
    kgraph(&format!("explain puzzles/{name}.toml --json"), "").json()
}

#[test]
fn the_crossings_of_the_four_knights_add_up_to_forty_and_name_the_siding() {
    let answer = explained("four_knights");
    let count = |group: &Value| {
        let ends =
            group["edges"].as_array().unwrap().iter().flat_map(|edge| edge.as_array().unwrap());
        (ends.map(|end| end.as_str().unwrap()).sorted().join("-"), group["times"].as_u64().unwrap())
    };
    let counts: BTreeMap<_, _> =
        answer["argument"]["groups"].as_array().unwrap().iter().map(count).collect();
    let known = [
        ("b4-c2", 4),
        ("c2-d4", 10),
        ("a3-c2", 10),
        ("b3-d4", 6),
        ("a3-c4", 6),
        ("b3-c1", 2),
        ("b2-c4", 2),
    ];
    assert_eq!(counts, known.map(|(edge, times)| (edge.to_owned(), times)).into());
    assert_eq!([&answer["covered"], &answer["length"], &answer["lower_bound"]], [40; 3]);
    let text = kgraph("explain -", FOUR_KNIGHTS).out.split_whitespace().join(" ");
    assert!(
        text.contains("c2, with the siding b4")
            && text.contains("12. ")
            && text.contains("a solution of exactly 40")
            && text.contains("White d4, black b3 and black c1 go from the d4 branch"),
        "{text}"
    );
    let numbered =
        kgraph("explain - --labels numbers", FOUR_KNIGHTS).out.split_whitespace().join(" ");
    assert!(numbered.contains("8, with the siding 1") && !numbered.contains("c2"), "{numbered}");
}

#[test]
fn distances_alone_prove_two_ranks_of_knights() {
    let answer = explained("ranks_8x8");
    let routes = answer["argument"]["routes"].as_array().unwrap();
    let squares = || routes.iter().map(|route| route["squares"].as_array().unwrap());
    assert_eq!((routes.len(), &answer["covered"]), (32, &json!(96)));
    assert_eq!(squares().map(|route| route.len() - 1).sum::<usize>(), 96);
    assert!(squares().map(|route| route.last().unwrap().to_string()).all_unique());
}

#[test]
fn it_says_what_the_argument_leaves_to_a_search() {
    let answer = explained("seventh_guest");
    let covered = answer["covered"].as_u64().unwrap();
    let text = answer["text"].as_str().unwrap();
    assert!(
        text.starts_with("The shortest solution takes 36 moves. The computer proved"),
        "{text}"
    );
    assert!(covered < 36 && text.contains(&format!("needs at least {covered}.")), "{text}");

    let file = "start = 'B###/...W/BW.#/..##'\nrules.turns = 'alternate'";
    let searched = kgraph("explain - --json", file);
    assert_eq!((searched.code, &searched.json()["argument"]["kind"]), (1, &json!("search")));
    let stopped = kgraph(
        "explain - --timeout 0.2",
        "start = 'BBBBBBB/BBBBBBB/BBBBBBB/BBB.WWW/WWWWWWW/WWWWWWW/WWWWWWW'",
    );
    assert!(
        stopped.code == 3
            && stopped.out.split_whitespace().join(" ").contains("Why it takes at least")
    );
}

#[test]
fn every_built_in_puzzle_is_explained_as_it_is_solved_and_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("why.svg");
    for path in fs::read_dir("puzzles").unwrap().map(|entry| entry.unwrap().path()) {
        let solved = kgraph(&format!("solve {} --json", path.display()), "");
        let explained =
            kgraph(&format!("explain {} --json -o '{}'", path.display(), picture.display()), "");
        let facts = |run: &crate::Run| {
            (run.code, ["status", "length", "lower_bound"].map(|key| run.json()[key].clone()))
        };
        assert_eq!(
            (facts(&explained), &explained.err[..]),
            (facts(&solved), ""),
            "{}",
            path.display()
        );
        let text = explained.json()["text"].as_str().unwrap().to_owned();
        let openings = ["The search found", "The shortest solution", "This argument"];
        let is_conclusion = |line: &&str| openings.iter().any(|it| line.starts_with(it));
        let conclusion = text.lines().find(is_conclusion).unwrap();
        let svg = fs::read_to_string(&picture).unwrap();
        assert!(svg.contains(conclusion) && !svg.contains("NaN"), "{}", path.display());
    }
}

#[test]
fn what_cannot_be_written_is_refused_before_the_search() {
    for (arguments, words) in [
        ("puzzles/guarini.toml -o why.gif", ".svg, .png"),
        ("puzzles/guarini.toml -o why.svg --certificate why.svg", "one file"),
        ("puzzles/guarini.toml --certificate puzzles/guarini.toml", "is an input"),
        ("puzzles/guarini_plays.toml --certificate refused.json", "`plays`"),
        ("puzzles/black_knight.toml --certificate refused.json", "sliding"),
        ("puzzles/six_knights_alternating.toml --certificate refused.json", "turns"),
    ] {
        let refused = kgraph(&format!("explain {arguments}"), "");
        assert!(refused.code == 2 && refused.err.contains(words), "{}", refused.err);
    }
}

#[test]
fn no_file_is_left_where_there_is_no_certificate() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("proof.json");
    let run = kgraph(
        &format!(
            "explain puzzles/full_5x5.toml --max-memory 12M --timeout 5 --certificate '{}'",
            file.display()
        ),
        "",
    );
    assert!(
        run.code == 3 && run.err.contains("there is no certificate") && !file.exists(),
        "{}",
        run.err
    );
}

#[test]
fn counts_that_leave_out_a_rule_say_so() {
    let text = |rules: &str| {
        let explained = kgraph("explain - --json", format!("start = 'B.B#/..../W.W#'\n{rules}"));
        explained.json()["text"].as_str().unwrap().to_owned()
    };
    assert!(text("rules.turns = 'alternate'").contains("leave out the turns"));
    assert!(text("").contains("come from the computer") && !text("").contains("leave out"));
}

#[test]
fn on_a_ring_the_argument_alone_gives_the_answer() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut arguments_from_order = 0;
    for _ in 0..200 {
        let size = random.usize(3..14);
        let count = random.usize(1..size.min(6));
        let symbols = (0..count).map(|_| ["W", "B", "1"][random.usize(..3)]).collect_vec();
        // Both positions have the pieces in the same order round the ring.
        let [start, goal] = [0, random.usize(..size)].map(|turn| {
            let places = random.choose_multiple(0..size, count).into_iter().sorted();
            let by_symbol =
                symbols.iter().zip(places.map(|it| (it + turn) % size)).into_group_map();
            by_symbol.iter().map(|(symbol, places)| format!("'{symbol}' = {places:?}")).join("\n")
        });
        let ring = (0..size).chain([0]).join("-");
        let file = format!("graph.edges = ['{ring}']\n[start]\n{start}\n[goal]\n{goal}");
        let options = kgraph::ExplainOptions::default();
        let explanation = kgraph::explain(&file.parse().unwrap(), &options).unwrap();
        let length = explanation.answer.outcome.solution().unwrap().length();
        assert_eq!(explanation.covered, Some(length), "{file}");
        arguments_from_order += usize::from(explanation.argument()[0].contains("on a ring of"));
    }
    assert!(arguments_from_order > 10, "{arguments_from_order}");
    assert!(explained("guarini")["text"].as_str().unwrap().contains("half way round"));
}

#[test]
fn a_bound_that_is_beyond_the_argument_is_given_with_its_reason() {
    let in_plays = "start = 'BBBBBBB/B#B#.../.#.#.../......./#...#.#/##.WWWW/WWWW#W#'\n\
                    rules.metric = 'plays'";
    let by_turns = "start = 'WWW.../....../....../....../....../.....B'\n\
                    goal = '....../....../....../....../....../WWW..B'\n\
                    rules.turns = 'alternate'";
    for (file, reason) in [(in_plays, "must step aside"), (by_turns, "since they take turns")] {
        let text = kgraph("explain -", file).out.split_whitespace().join(" ");
        assert!(text.contains(reason), "{text}");
    }
}
