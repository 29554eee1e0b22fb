//! Reasons for impossibility, and the last check of an answer.

use fastrand::Rng;
use itertools::Itertools;

use super::one_thread;
use super::plain::{Plain, cases};
use crate::puzzle::{Move, Puzzle};
use crate::search::engine::Finding;
use crate::search::evidence::Evidence;
use crate::search::model::{Direction, Model};
use crate::search::solvability::{Solvability, ZONES_DECIDE, solvability};
use crate::search::solve::{Ending, conclude};
use crate::search::tuning::Tuning;

#[test]
fn every_reason_is_true_and_each_kind_of_reason_occurs() {
    let mut rng = Rng::with_seed(6);
    let labelled = std::iter::repeat_with(move || {
        let [start, goal] = [(); 2].map(|()| {
            let mut cells = ['1', '2', '3', '4', '5', '.'];
            rng.shuffle(&mut cells);
            cells.chunks(3).map(String::from_iter).join("/")
        });
        let text = format!(
            "start = '{start}'\ngoal = '{goal}'\n[pieces]\n{}",
            (1..=5).map(|label| format!("{label}.moves = 'wazir'")).join("\n")
        );
        let puzzle: Puzzle = text.parse().unwrap();
        (text, puzzle.clone(), Plain::new(&puzzle).unwrap())
    });
    let mut reasons = String::new();
    for (text, puzzle, plain) in cases(6, 700).chain(labelled.take(20)) {
        let model =
            Model::new(&puzzle.setup, Some(&puzzle.goal), &Tuning::USUAL, &one_thread()).unwrap();
        match solvability(&puzzle, &model, &one_thread()).unwrap() {
            Solvability::Impossible(reason) => {
                let words = reason.in_words(&puzzle.setup).to_string();
                assert_eq!(plain.length(), None, "{words}\n{text}");
                reasons += &words;
            }
            Solvability::Solvable => assert!(plain.length().is_some(), "{text}"),
            Solvability::Unknown => assert!(!model.has(ZONES_DECIDE), "{text}"),
        }
    }
    for kind in [
        "cannot reach any",
        "can enter or leave",
        "form a path",
        "form a cycle",
        "wrong parity",
        "goal itself",
    ] {
        assert!(reasons.contains(kind), "no reason said: {kind}");
    }
}

#[test]
fn a_lower_bound_above_a_known_solution_is_an_internal_error() {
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
    for (finding, lower_bound, best) in [
        (Err(crate::Stop::Timeout), 3, Some(&short)),
        (shortest(&short), 3, None),
        (shortest(&long), 1, Some(&short)),
        (shortest(&long[..2]), 1, None),
        (Ok(Finding::exhausted("", 1, Direction::Forward)), 1, Some(&short)),
    ] {
        let ending = Ending {
            finding,
            lower_bound,
            evidence: Evidence::new(""),
            best: best.cloned(),
            is_solvable: false,
        };
        let outcome = conclude(&puzzle, ending, false);
        assert_eq!(outcome.unwrap_err().kind(), crate::ErrorKind::Internal);
    }
}
