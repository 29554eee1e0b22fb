//! `distinct` against listing every shortest sequence.

use std::collections::HashSet;

use fastrand::Rng;
use itertools::Itertools;
use kgraph::{Move, Position, Puzzle, SolveOptions, answer};

use crate::kgraph;

fn sequences(
    position: &Position,
    left: usize,
    moves: &mut Vec<Move>,
    all: &mut HashSet<Vec<Move>>,
) {
    if left == 0 {
        all.extend(position.is_goal().then(|| moves.clone()));
        return;
    }
    for step in position.legal_moves() {
        let mut next = position.clone();
        next.play(step).unwrap();
        moves.push(step);
        sequences(&next, left - 1, moves, all);
        moves.pop();
    }
}

fn classes(mut all: HashSet<Vec<Move>>) -> usize {
    let mut count = 0;
    while let Some(first) = all.iter().next().cloned() {
        count += 1;
        let mut stack = vec![first];
        while let Some(moves) = stack.pop() {
            if all.remove(&moves) {
                for index in 1..moves.len() {
                    let mut exchanged = moves.clone();
                    exchanged.swap(index - 1, index);
                    stack.push(exchanged);
                }
            }
        }
    }
    count
}

/// Its goal is a few random moves away, and at times leaves squares open.
fn random_puzzle(rng: &mut Rng) -> Option<(String, Puzzle)> {
    let mut cells =
        rng.choice(["WWBB.......#", "WWWBB.....##", "WWWBBB.....#"]).unwrap().chars().collect_vec();
    rng.shuffle(&mut cells);
    let start = cells.chunks(4).map(String::from_iter).join("/");
    let [white, black] =
        [(); 2].map(|()| rng.choice(["knight", "knight", "wazir", "rook", "bishop"]).unwrap());
    let rule = rng.choice(["", "", "turns = 'alternate'", "no_attack = true"]).unwrap();
    let file = |goal: &str| {
        format!(
            "start = '{start}'\ngoal = '{goal}'\n[rules]\n{rule}\n[pieces]\n\
             W = {{ moves = '{white}', color = 'white' }}\n\
             B = {{ moves = '{black}', color = 'black' }}"
        )
    };
    let mut position = file(&start).parse::<Puzzle>().ok()?.start();
    for _ in 0..rng.usize(2..=9) {
        position.play(rng.choice(position.legal_moves())?).unwrap();
    }
    let open = if rng.u8(..3) == 0 { "?" } else { "." };
    let hidden = if open == "?" && rng.bool() { "?" } else { "B" };
    let text = file(&position.to_string().replace('.', open).replace('B', hidden));
    Some((text.clone(), text.parse().unwrap()))
}

#[test]
fn it_agrees_with_listing_all_sequences_under_every_rule() {
    let (mut rng, mut merged, mut several) = (Rng::with_seed(1), 0, 0);
    for (text, puzzle) in (0..700).filter_map(|_| random_puzzle(&mut rng)) {
        let mut options = SolveOptions::default();
        (options.count, options.distinct) = (true, true);
        let found = answer(&puzzle, &options).unwrap();
        let length = found.outcome.solution().unwrap().length();
        if length <= 5 {
            let mut all = HashSet::new();
            sequences(&puzzle.start(), length, &mut Vec::new(), &mut all);
            let (count, classes) = (all.len(), classes(all));
            assert_eq!(found.distinct, Some(classes.into()), "{text}");
            merged += usize::from(classes < count);
            several += usize::from(classes > 1);
        }
    }
    assert!(merged > 100 && several > 30, "{merged} {several}");
}

#[test]
fn known_counts_by_every_method() {
    for (start, distinct) in [
        (".W.W/.B.#/#..#/##B#", "12"),
        ("B.B/.../W.W", "2"),
        ("BBB/.../WWW", "2"),
        ("BBB/.../.../WWW", "4"),
        ("WB../..W#/B.#.", "4"),
        ("B../.W./...", "0"),
    ] {
        for method in ["auto", "bfs", "heuristic"] {
            let solved = kgraph(
                &format!("solve - --count --json --method {method}"),
                format!("start = '{start}'"),
            );
            assert_eq!(solved.json()["distinct"], distinct, "{start} by {method}");
        }
    }
}

#[test]
fn both_ways_of_counting_agree_where_a_rule_never_binds() {
    // Pieces of no colour attack nobody.
    let file = "start = 'aee/.../.../cdd'\ngoal = 'ddc/.../.../eea'\n\
                pieces = { a = {}, e = {}, c = {}, d = {} }\n";
    let [free, ruled] = ["", "rules.no_attack = true"]
        .map(|rule| kgraph("solve - --count --json", format!("{file}{rule}")).json());
    assert!(free["distinct"].is_string() && free["distinct"] != free["solutions"], "{free}");
    assert_eq!(free["distinct"], ruled["distinct"]);
}
