//! The referee accepts what `explain` writes, and nothing that is false.

use std::collections::BTreeSet;
use std::fs;
use std::process::{Command, Stdio};

use fastrand::Rng;
use itertools::Itertools;
use kgraph::{ExplainOptions, Puzzle, explain};
use serde_json::{Value, json};

use crate::{Run, kgraph, run};

fn referee(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kgraph-referee"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    run(&mut command, input)
}

fn verdict(certificate: &Value) -> i32 {
    referee(&["-"], certificate.to_string()).code
}

fn certificate(file: &str) -> Option<Value> {
    let mut options = ExplainOptions::default();
    options.certificate = true;
    let explanation = explain(&file.parse().ok()?, &options).expect(file);
    Some(json!(explanation.certificate.unwrap().expect(file)))
}

/// Two files that differ in their goals.
fn files_on_a_graph(rng: &mut Rng) -> [String; 2] {
    let mut cells =
        rng.choice(["WWBB....", "WBX.....", "WBACD.", "WWB.."]).unwrap().chars().collect_vec();
    rng.shuffle(&mut cells);
    let name = |vertex: usize| format!("\"no. {vertex}\"");
    let density = rng.choice([0.25, 0.4, 0.7]).unwrap();
    let pairs = (0..cells.len()).array_combinations().filter(|_| rng.f64() < density);
    let edges = pairs.map(|[one, other]| format!("[{}, {}]", name(one), name(other))).join(", ");
    let placement = |cells: &[char]| {
        cells.iter().enumerate().map(|(vertex, cell)| format!("{cell}={}", name(vertex))).join(" ")
    };
    let rest = format!(
        "start = '{}'\nrules.no_attack = {}\npieces.X.moves = 'none'\n\
         [graph]\nvertices = [{}]\nedges = [{edges}]",
        placement(&cells),
        rng.u8(..4) == 0,
        (0..cells.len()).map(name).join(", "),
    );
    let movable = cells.iter().positions(|&cell| cell != 'X').collect_vec();
    [(); 2].map(|()| {
        for _ in 0..rng.usize(..8) {
            cells.swap(*rng.choice(&movable).unwrap(), *rng.choice(&movable).unwrap());
        }
        format!("goal = '{}'\n{rest}", placement(&cells))
    })
}

/// Like [`files_on_a_graph`], for leapers and kings.
fn files_on_a_grid(rng: &mut Rng) -> [String; 2] {
    let sets = [
        "WWBB......##",
        "WWBB....####",
        "WWWBBB.....#",
        "WWBBX......#",
        "WBAC.......#",
        "WBACDE.#",
        "WWWBB.....######",
    ];
    let mut cells = rng.choice(sets).unwrap().chars().collect_vec();
    rng.shuffle(&mut cells);
    let diagram = |cells: &[char]| cells.chunks(4).map(String::from_iter).join("/");
    let start = diagram(&cells);
    let usual = if cells.len() == 8 {
        "wazir"
    } else {
        rng.choice(["knight", "knight", "knight", "wazir", "king"]).unwrap()
    };
    let black = if rng.u8(..5) == 0 { "ferz" } else { usual };
    let rest = format!(
        "rules.no_attack = {}\n[pieces]\nW = {{ moves = '{usual}', color = 'white' }}\n\
         B = {{ moves = '{black}', color = 'black' }}\nX = {{ moves = 'none'{} }}\n{}",
        rng.u8(..4) == 0,
        rng.choice(["", ", color = 'white'"]).unwrap(),
        "ACDE".chars().map(|symbol| format!("{symbol}.moves = '{usual}'")).join("\n"),
    );
    let is_stray = rng.u8(..8) == 0;
    let movable =
        cells.iter().positions(|&cell| cell != '#' && (cell != 'X' || is_stray)).collect_vec();
    let squares = cells.iter().positions(|&cell| cell != '#').collect_vec();
    [(); 2].map(|()| {
        for _ in 0..rng.usize(..8) {
            cells.swap(*rng.choice(&movable).unwrap(), *rng.choice(&movable).unwrap());
        }
        let mut goal = cells.clone();
        for _ in 0..rng.choice([0, 0, 0, 4]).unwrap() {
            goal[*rng.choice(&squares).unwrap()] = '?';
        }
        format!("start = '{start}'\ngoal = '{}'\n{rest}", diagram(&goal))
    })
}

/// The same solution, after a move there and back; none if nothing can move.
fn padded(true_one: &Value, puzzle: &Puzzle) -> Option<Value> {
    let step = *puzzle.start().legal_moves().first()?;
    let piece = &puzzle.setup().piece_at(step.from)?.symbol;
    let [one, other] = [step.from, step.to].map(|square| puzzle.setup().board().name(square));
    let detour = [(&one, &other), (&other, &one)]
        .map(|(from, to)| json!({"piece": piece, "from": from, "to": to}));
    let mut padded = true_one.clone();
    padded["moves"].as_array_mut()?.splice(..0, detour);
    padded["length"] = padded["moves"].as_array()?.len().into();
    Some(padded)
}

fn as_impossible(true_one: &Value) -> Value {
    let (puzzle, evidence) = (&true_one["puzzle"], &true_one["evidence"]);
    let format = &true_one["format"];
    json!({"format": format, "puzzle": puzzle, "impossible": true, "evidence": evidence})
}

#[test]
fn a_certificate_for_a_graph_holds_for_that_graph_alone() {
    let siding = certificate(&kgraph("puzzles railway_siding", "").out).unwrap();
    assert_eq!((&siding["format"], verdict(&siding)), (&json!(2), 0));
    let changed = |change: fn(&mut Value)| {
        let mut falsified = siding.clone();
        change(&mut falsified);
        verdict(&falsified)
    };
    // With a shortcut the solution is no longer the shortest, and without an edge it is illegal.
    assert_eq!(
        changed(|it| it["puzzle"]["edges"].as_array_mut().unwrap().push(json!(["a", "g"]))),
        1
    );
    assert_eq!(changed(|it| drop(it["puzzle"]["edges"].as_array_mut().unwrap().remove(0))), 1);
    assert_eq!(changed(|it| it["puzzle"]["armies"][0]["fixed"] = true.into()), 1);
    assert_eq!(changed(|it| it["format"] = 1.into()), 2);
    assert_eq!(changed(|it| it["puzzle"]["edges"][0] = json!(["a", "a"])), 2);
    assert_eq!(changed(|it| it["puzzle"]["edges"][0] = json!(["a", "z"])), 2);
    assert_eq!(changed(|it| it["puzzle"]["vertices"][1] = "a".into()), 2);
    assert_eq!(changed(|it| it["puzzle"]["armies"][0]["leaps"] = json!([[1, 2]])), 2);
}

#[test]
fn it_accepts_every_true_certificate_and_refuses_each_one_made_false() {
    let (mut rng, mut kinds, mut refused) = (Rng::with_seed(1), BTreeSet::new(), [0; 3]);
    let cases: usize = std::env::var("KGRAPH_CASES").map_or(1, |factor| factor.parse().unwrap());
    for round in 0..330 * cases {
        let draw_files = if round < 250 * cases { files_on_a_grid } else { files_on_a_graph };
        let [file, other_file] = draw_files(&mut rng);
        let Some((one, other)) = certificate(&file).zip(certificate(&other_file)) else { continue };
        for (file, certificate) in [(&file, &one), (&other_file, &other)] {
            let judged = referee(&["-"], certificate.to_string());
            assert_eq!(judged.code, 0, "{file}\n{}{}", judged.out, judged.err);
            kinds.insert(
                certificate["evidence"].as_object().unwrap().keys().join(" ")
                    + if certificate["impossible"] == true { " (none)" } else { "" },
            );
        }
        if one["impossible"] == true {
            continue;
        }
        let puzzle: Puzzle = file.parse().unwrap();
        // Evidence that was true for another goal is offered for this one.
        for evidence in [&one["evidence"], &other["evidence"], &json!({"permutation_parity": true})]
        {
            let mut borrowed = one.clone();
            borrowed["evidence"] = evidence.clone();
            let falsehoods = [padded(&borrowed, &puzzle), Some(as_impossible(&borrowed))];
            for (count, falsehood) in refused.iter_mut().zip(falsehoods) {
                if let Some(falsehood) = falsehood {
                    let code = verdict(&falsehood);
                    assert!(
                        code == 1 || code == 2 && *evidence != one["evidence"],
                        "{file}\n{evidence}"
                    );
                    *count += 1;
                }
            }
        }
        if other["length"] != one["length"] {
            let mut moved = other.clone();
            moved["puzzle"] = one["puzzle"].clone();
            assert_ne!(verdict(&moved), 0, "{file}\n{other_file}");
            refused[2] += 1;
        }
    }
    assert!(refused.iter().all(|&count| count > 40), "{refused:?}");
    for kind in [
        "prices",
        "abstractions",
        "prices from_start",
        "prices prices_back from_start from_goal",
        "abstractions (none)",
        "from_start (none)",
        "permutation_parity (none)",
    ] {
        assert!(kinds.contains(kind), "no certificate had {kind}: {kinds:?}");
    }
}

#[test]
fn it_accepts_the_collection_and_prints_what_it_has_checked() {
    let (folder, mut accepted) = (tempfile::tempdir().unwrap(), 0);
    let file = folder.path().join("proof.json").display().to_string();
    for path in fs::read_dir("puzzles").unwrap().map(|entry| entry.unwrap().path()) {
        let explained =
            kgraph(&format!("explain {} --json --certificate '{file}'", path.display()), "");
        if explained.code == 2 && explained.err.contains("there are no certificates for") {
            continue;
        }
        let judged = referee(&[&file], "");
        let claim = explained.json()["length"]
            .as_u64()
            .map_or("there is no solution".into(), |length| format!("has length {length}."));
        assert!(
            explained.code <= 1 && judged.code == 0,
            "{}\n{}{}",
            path.display(),
            explained.err,
            judged.out
        );
        assert!(judged.out.contains(&claim) && judged.out.contains("  start: "), "{}", judged.out);
        accepted += 1;
    }
    assert!(accepted >= 23, "{accepted}");
}

/// Fifteen knights on 5x5, each with a target of its own.
fn labelled_knights() -> String {
    let pieces = ('A'..='O').map(|symbol| format!("{symbol}.moves = 'knight'")).join("\n");
    format!(
        "start = '.MFC./EI..N/A.KGJ/B.O../HL..D'\n\
         goal = '..F../HJ.K./DOG.E/CLNIA/.M..B'\n[pieces]\n{pieces}"
    )
}

#[test]
fn groups_of_pieces_are_solved_again_and_no_piece_counts_twice() {
    let grouped = certificate(&labelled_knights()).unwrap();
    assert_eq!((&grouped["length"], verdict(&grouped)), (&json!(40), 0));
    let changed = |change: &dyn Fn(&mut Vec<Value>)| {
        let mut falsified = grouped.clone();
        change(falsified["evidence"]["groups"].as_array_mut().unwrap());
        referee(&["-"], falsified.to_string())
    };
    for index in 0..grouped["evidence"]["groups"].as_array().unwrap().len() {
        let one_more = |groups: &mut Vec<Value>| {
            groups[index]["moves"] = (groups[index]["moves"].as_u64().unwrap() + 1).into();
        };
        assert!(changed(&one_more).out.contains("needs fewer than"), "{index}");
    }
    assert!(changed(&|groups| groups.push(groups[0].clone())).out.contains("counted twice"));
    assert!(changed(&|groups| groups.truncate(2)).out.contains("only shows"));
    assert_eq!(changed(&|groups| groups[0]["armies"] = json!([99])).code, 2);
    assert_eq!(changed(&|groups| groups.push(json!({"armies": [], "moves": 1}))).code, 1);

    // Two knights of one colour have no targets of their own.
    let mut unlabelled = certificate(crate::FOUR_KNIGHTS).unwrap();
    unlabelled["evidence"] = json!({"groups": [{"armies": [0], "moves": 40}]});
    assert_eq!(verdict(&unlabelled), 2);
}

#[test]
fn each_listed_position_is_needed_and_so_is_each_check() {
    let listed =
        certificate(&fs::read_to_string("puzzles/six_knights_no_attack.toml").unwrap()).unwrap();
    for end in ["from_start", "from_goal"] {
        for depth in 0..listed["evidence"][end].as_array().unwrap().len() {
            let mut thinned = listed.clone();
            thinned["evidence"][end][depth].as_array_mut().unwrap().pop();
            assert_eq!(verdict(&thinned), 1, "{end} {depth}");
        }
    }
    let mut twice = certificate(crate::FOUR_KNIGHTS).unwrap();
    let first = twice["evidence"]["abstractions"][0].clone();
    twice["evidence"]["abstractions"].as_array_mut().unwrap().push(first);
    assert!(referee(&["-"], twice.to_string()).out.contains("counted twice"));
    let mut steep = certificate("start = 'BBB/.../WWW'").unwrap();
    steep["evidence"]["prices"][0][0] = 1000.into();
    assert!(referee(&["-"], steep.to_string()).out.contains("more than 1"));
}

/// Replaces, removes or repeats one part, however deep.
fn mutate(rng: &mut Rng, value: &mut Value) {
    let junk = [
        json!(null),
        json!(0),
        json!(1),
        json!(-1),
        json!(255),
        json!(i32::MAX),
        json!(u32::MAX),
        json!(u64::MAX),
        json!(""),
        json!("a1"),
        json!("c2"),
        json!("zzzzzz4294967295"),
        json!("\u{1b}[2J"),
        json!([]),
        json!([[0, 0]]),
        json!(true),
    ];
    match value {
        Value::Array(items) if !items.is_empty() && rng.u8(..10) > 0 => {
            let index = rng.usize(..items.len());
            match rng.u8(..6) {
                0 => drop(items.remove(index)),
                1 => items.push(items[index].clone()),
                _ => mutate(rng, &mut items[index]),
            }
        }
        Value::Object(entries) if !entries.is_empty() => {
            let index = rng.usize(..entries.len());
            mutate(rng, entries.values_mut().nth(index).unwrap());
        }
        _ => *value = rng.choice(junk).unwrap(),
    }
}

#[test]
fn mutated_files_never_make_it_panic() {
    let (mut rng, mut codes) = (Rng::with_seed(2), Vec::new());
    for name in [
        "four_knights",
        "six_knights_no_attack",
        "camels_and_zebras",
        "guarini_crossed",
        "eight_puzzle_swapped",
        "knight_to_the_corner",
    ] {
        let sound =
            certificate(&fs::read_to_string(format!("puzzles/{name}.toml")).unwrap()).unwrap();
        for round in 0..200 {
            let mut mutant = sound.clone();
            for _ in 0..rng.usize(1..=2) {
                let part = rng.choice(["/puzzle", "/evidence", ""]).unwrap();
                if let Some(part) = mutant.pointer_mut(part) {
                    mutate(&mut rng, part);
                }
            }
            let mut bytes = mutant.to_string().into_bytes();
            bytes.truncate(if round % 20 == 0 { rng.usize(..bytes.len()) } else { usize::MAX });
            let judged = referee(&["-"], bytes);
            assert!(judged.code <= 2 && !(judged.out + &judged.err).contains('\u{1b}'), "{mutant}");
            codes.push(judged.code);
        }
    }
    assert!((0..=2).all(|code| codes.iter().counts()[&code] > 20), "{:?}", codes.iter().counts());
    assert_eq!(
        [referee(&[], "").code, referee(&["no such file"], "").code, referee(&["--help"], "").code],
        [2, 2, 0]
    );
}
