//! Tests all the engines together, and the checks that stand between them and a false answer.
//!
//! `cases(seed, count)` draws that many random puzzles, each with its *oracle*: the answers of a
//! plain breadth-first search.

use fastrand::Rng;
use itertools::Itertools;

use super::random::cases;
use super::support::{nothing_known, one_thread};
use crate::board::{Adjacency, Node};
use crate::limits::{Limits, Stop};
use crate::puzzle::{Move, Puzzle};
use crate::search::engine::{Finding, Question, Task};
use crate::search::evidence::Evidence;
use crate::search::model::{Direction, Model, Properties, SquareId};
use crate::search::solvability::{Solvability, solvability};
use crate::search::solve::{Ending, Portfolio, answer_with, roster};
use crate::search::tuning::Tuning;
use crate::search::{Method, Outcome, SolveOptions};

#[test]
fn every_method_agrees_with_plain_search_under_any_tuning() {
    let mut rng = Rng::with_seed(1);
    let (mut solved, mut impossible, mut stopped) = (0, 0, 0);
    for (text, puzzle, oracle) in cases(1, 500) {
        // Under the `plays` metric solutions cannot be counted, so both runs go without.
        let whether_to_count = [false, !puzzle.setup.rules.chains_moves()];
        for (method, count) in [Method::Auto, Method::Bfs, Method::Heuristic]
            .into_iter()
            .cartesian_product(whether_to_count)
        {
            let tuning = Tuning::random(&mut rng);
            let is_tight = rng.u8(..4) == 0;
            let memory = if is_tight { rng.usize(500..20_000) } else { 1 << 30 };
            let limits = Limits::default().threads(rng.usize(1..=2)).max_memory(memory);
            let context = format!("{method:?} {limits:?} {tuning:?}\n{text}");
            let answer = answer_with(
                &puzzle,
                &SolveOptions { method, count, limits, any: false, distinct: true, left_out: None },
                &tuning,
            )
            .expect(&context);
            match answer.outcome {
                Outcome::Optimal { solution, count: counted } => {
                    assert_eq!(Some(solution.length()), oracle.length(), "{context}");
                    if !(is_tight && counted == Some(Err(Stop::Memory))) {
                        let counted = counted.map(|number| number.expect(&context).to_string());
                        assert_eq!(counted, count.then(|| oracle.count()), "{context}");
                    }
                    solved += 1;
                }
                Outcome::Impossible { reason } => {
                    assert_eq!(oracle.length(), None, "{reason}\n{context}");
                    impossible += 1;
                }
                Outcome::Stopped { by, lower_bound, .. } => {
                    assert!(is_tight && by == Stop::Memory, "{context}");
                    assert!(
                        oracle.length().is_none_or(|length| lower_bound <= length),
                        "{context}"
                    );
                    stopped += 1;
                }
            }
        }
    }
    assert!(solved > 1000 && impossible > 300 && stopped > 10, "{solved} {impossible} {stopped}");
}

/// A pawn has no move from its goal, so a search backward from there would find nothing.
#[test]
fn nothing_is_proved_about_a_piece_that_cannot_go_back() {
    let puzzle: Puzzle = "start = './W'\ngoal = 'W/.'\npieces.W.moves = 'wazir'".parse().unwrap();
    let budget = one_thread();
    let wazir = Model::new(&puzzle.setup, Some(&puzzle.goal), &Tuning::USUAL, &budget).unwrap();

    // The wazir, which steps one square straight, becomes a pawn by losing its move down.
    let (top, bottom) = (SquareId::new(0), SquareId::new(1));
    let mut table = wazir.tables[0].clone();
    table.steps = Adjacency::from_fn(2, |from| (from == bottom).then_some(top));
    table.masks[top] = 0;
    assert!(wazir.tables[0].is_undirected() && !table.is_undirected());
    let mut pawn = wazir.clone();
    pawn.tables = [table].into();
    pawn.properties = Properties::new(puzzle.setup.rules, &pawn.tables).with_one_goal();

    assert!(matches!(solvability(&puzzle, &pawn, &budget), Ok(Solvability::Unknown)));
    for method in [Method::Auto, Method::Bfs, Method::Heuristic] {
        let run = |model| {
            let task = Task { model, budget: &budget, question: Question::Shortest };
            Portfolio::new(task, nothing_known()).run(roster::<u64>(method, None))
        };
        assert!(matches!(run(&wazir), Ok(Finding::Shortest { .. })));
        // `Stop::Size` is how a search ends when no engine applies.
        assert!(matches!(run(&pawn), Err(Stop::Size)));
    }
}

#[test]
fn findings_that_contradict_each_other_are_an_internal_error() {
    let puzzle: Puzzle = "start = 'W../.../...'\ngoal = '.../..W/...'".parse().unwrap();
    let short = crate::read_moves(b"a3-c2").unwrap();
    let long = crate::read_moves(b"a3-c2-a3-c2").unwrap();
    let shortest = |moves: &[Move]| {
        Ok(Finding::Shortest {
            moves: moves.to_vec(),
            count: None,
            distinct: None,
            evidence: Evidence::new(""),
        })
    };
    let (method, positions) = ("any method", 1);
    for (finding, lower_bound, best) in [
        // The lower bound is above a solution that is known.
        (Err(Stop::Timeout), 3, Some(&short)),
        // The lower bound is above the "shortest" solution.
        (shortest(&short), 3, None),
        // The "shortest" solution is longer than one that is known.
        (shortest(&long), 1, Some(&short)),
        // The "shortest" solution does not reach the goal.
        (shortest(&long[..2]), 1, None),
        // The puzzle is "impossible", although a solution is known.
        (Ok(Finding::exhausted(method, positions, Direction::Forward)), 1, Some(&short)),
    ] {
        let ending = Ending {
            finding,
            lower_bound,
            evidence: Evidence::new(""),
            best: best.cloned(),
            is_solvable: false,
        };
        let outcome = ending.conclude(&puzzle, Question::Shortest);
        assert_eq!(outcome.unwrap_err().kind(), crate::ErrorKind::Internal);
    }
}
