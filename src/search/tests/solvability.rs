//! What is decided without a search: the reasons for impossibility, and the zones.

use fastrand::Rng;
use itertools::Itertools;

use super::random::{cases, cases_from, diagram, narrow_cases};
use super::support::one_thread;
use crate::search::model::Model;
use crate::search::solvability::{Solvability, ZONES_DECIDE, solvability};
use crate::search::tuning::Tuning;

/// Five numbered tiles on a 3x2 board. Half of these puzzles have the wrong parity.
fn sliding_tiles(rng: &mut Rng) -> String {
    let [start, goal] = [(); 2].map(|()| {
        let mut cells = ['1', '2', '3', '4', '5', '.'];
        rng.shuffle(&mut cells);
        diagram(&cells, 3)
    });
    let pieces = (1..=5).map(|label| format!("{label}.moves = 'wazir'")).join("\n");
    format!("start = '{start}'\ngoal = '{goal}'\n[pieces]\n{pieces}")
}

/// Two kings under `no_attack`. In many of these goals they attack each other.
fn peaceful_kings(rng: &mut Rng) -> String {
    let mut goal = ['W', 'B', '.', '.', '.', '.', '.', '.'];
    rng.shuffle(&mut goal);
    format!(
        "start = 'W.../...B'\ngoal = '{}'\nrules.no_attack = true\n[pieces]\n\
         W = {{ moves = 'king', color = 'white' }}\nB = {{ moves = 'king', color = 'black' }}",
        diagram(&goal, 4)
    )
}

/// Four knights on a 3x3 board, whose graph is a cycle, with their colours shuffled for the goal.
fn knights_on_a_cycle(rng: &mut Rng) -> String {
    let mut colours = ['W', 'W', 'B', 'B'];
    rng.shuffle(&mut colours);
    let [first, second, third, fourth] = colours;
    format!("start = 'B.B/.../W.W'\ngoal = '{first}.{second}/.../{third}.{fourth}'")
}

#[test]
fn every_reason_is_true_and_each_kind_of_reason_occurs() {
    let mut reasons = String::new();
    // These three families give the reasons that seldom come up by chance.
    let rare = [sliding_tiles, peaceful_kings, knights_on_a_cycle]
        .into_iter()
        .flat_map(|draw_file| cases_from(draw_file, 6, 20));
    for (text, puzzle, oracle) in cases(6, 700).chain(rare) {
        let model =
            Model::new(&puzzle.setup, Some(&puzzle.goal), &Tuning::USUAL, &one_thread()).unwrap();
        match solvability(&puzzle, &model, &one_thread()).unwrap() {
            Solvability::Impossible(reason) => {
                let words = reason.in_words(&puzzle.setup).to_string();
                assert_eq!(oracle.length(), None, "{words}\n{text}");
                reasons += &words;
            }
            Solvability::Solvable => assert!(oracle.length().is_some(), "{text}"),
            Solvability::Unknown => assert!(!model.has(ZONES_DECIDE), "{text}"),
        }
    }
    for kind in [
        "cannot reach any",
        "can enter or leave",
        "form a path",
        "form a ring",
        "wrong parity",
        "goal itself",
    ] {
        assert!(reasons.contains(kind), "no reason said: {kind}");
    }
}

#[test]
fn zones_decide_knight_boards_as_plain_search_does() {
    let mut verdicts = [0, 0];
    for (text, puzzle, oracle) in narrow_cases(1, 3000) {
        let model = Model::new(&puzzle.setup, Some(&puzzle.goal), &Tuning::USUAL, &one_thread());
        let is_solvable = match solvability(&puzzle, &model.unwrap(), &one_thread()).unwrap() {
            Solvability::Solvable => true,
            Solvability::Impossible(_) => false,
            Solvability::Unknown => {
                assert!(puzzle.setup.rules.alternate(), "{text}");
                continue;
            }
        };
        assert_eq!(is_solvable, oracle.length().is_some(), "{text}");
        verdicts[usize::from(is_solvable)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 700), "{verdicts:?}");
}
