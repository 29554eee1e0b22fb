//! The timetables of `flow` against searches of positions.

use fastrand::Rng;
use itertools::Itertools;

use super::plain::{cases, rounds};
use super::{model, one_thread, replayed_length};
use crate::puzzle::Puzzle;
use crate::search::flow::{Flows, Ruling};
use crate::search::heuristic::Guide;
use crate::search::paths::spelled_out;
use crate::search::{Method, Outcome, SolveOptions, solve};

/// Checks each length up to the optimum that suits the flows, and returns how far above the bound
/// each was, and whether it was the optimum.
fn check(text: &str, puzzle: &Puzzle, optimum: usize) -> Vec<(usize, bool)> {
    let (Some(model), budget) = (model(puzzle), one_thread()) else { panic!("{text}") };
    let bound = Guide::new(&model, &budget).unwrap().to_goal.estimator().go_to(&model.start);
    let mut checked = Vec::new();
    for length in bound.max(1)..=optimum {
        let Some(mut flows) = Flows::new(&model, &budget, length) else { break };
        let found = loop {
            match flows.advance().unwrap() {
                Ruling::Found(steps) => {
                    break Some(replayed_length(puzzle, &spelled_out(&model, &steps)));
                }
                Ruling::Refuted => break None,
                Ruling::Open => {}
            }
        };
        assert_eq!(found, (length == optimum).then_some(optimum), "length {length}\n{text}");
        checked.push((length - bound, found.is_some()));
    }
    checked
}

#[test]
fn flows_agree_with_plain_search() {
    let checked = cases(10, 600)
        .filter_map(|(text, puzzle, plain)| Some(check(&text, &puzzle, plain.length()?)))
        .concat();
    assert!(checked.len() > 100, "{checked:?}");
}

#[test]
fn flows_agree_with_bit_arrays_at_every_distance_from_the_bound() {
    let (mut rng, mut checked) = (Rng::with_seed(11), Vec::new());
    for _ in 0..rounds(200) {
        let armies = [
            "WWWWBBBB....",
            "WWWBBB.....#",
            "WWBBXX......",
            "WWWWWBBBBB..",
            "WWWBBB.#",
            "WWBBXX.#",
            "WWWBBBX.",
            "WWWWWBBBBB....##",
        ];
        let mut cells = rng.choice(armies).unwrap().chars().collect_vec();
        let mut diagram = || {
            let free = cells.iter().positions(|&cell| cell != '#').collect_vec();
            for _ in 0..30 {
                cells.swap(*rng.choice(&free).unwrap(), *rng.choice(&free).unwrap());
            }
            cells.chunks(4).map(String::from_iter).join("/")
        };
        let (start, goal) = (diagram(), diagram());
        let [white, black] = [(); 2].map(|()| rng.choice(["knight", "king", "wazir"]).unwrap());
        let third = if start.contains('X') { "X.moves = 'king'" } else { "" };
        let text = format!(
            "start = '{start}'\ngoal = '{goal}'\n[pieces]\nW.moves = '{white}'\nB.moves = '{black}'\n{third}"
        );
        let puzzle: Puzzle = text.parse().unwrap();
        let options = SolveOptions { method: Method::Bfs, ..SolveOptions::default() };
        if let Outcome::Optimal { solution, .. } = solve(&puzzle, &options).unwrap() {
            checked.extend(check(&text, &puzzle, solution.length()));
        }
    }
    for kind in (0..=4).cartesian_product([false, true]) {
        assert!(checked.contains(&kind), "no case of {kind:?}: {:?}", checked.iter().counts());
    }
}
