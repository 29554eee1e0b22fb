//! The lower bounds that only turns, attacks or the `plays` metric call for, against plain search.

use fastrand::Rng;
use itertools::Itertools;

use super::random::{cases_from, diagram};
use super::support::{model_for_engines, nothing_known, one_thread, run_for_turns};
use crate::search::bound::making_way_bound;
use crate::search::engine::{NewEngine, Question, Task};
use crate::search::engines::{AssignmentBound, Timetables};
use crate::search::tuning::Tuning;
use crate::{Outcome, SolveOptions, solve};

/// A start and a goal on 12 cells, where all pieces move as one of `movements` does. Half of the
/// goals fill the same squares as the start.
fn shuffled(rng: &mut Rng, contents: &[&str], movements: &[&str]) -> String {
    let mut cells = rng.choice(contents).unwrap().chars().collect_vec();
    rng.shuffle(&mut cells);
    let files = *rng.choice(&[3, 4, 6]).unwrap();
    let start = diagram(&cells, files);
    let stays = if rng.bool() { "#" } else { "#." };
    let changing = cells.iter().positions(|&cell| !stays.contains(cell)).collect_vec();
    for _ in 0..30 {
        cells.swap(*rng.choice(&changing).unwrap(), *rng.choice(&changing).unwrap());
    }
    let movement = rng.choice(movements).unwrap();
    format!(
        "start = '{start}'\ngoal = '{}'\npieces.W = {{ moves = '{movement}', color = 'white' }}\n\
         pieces.B = {{ moves = '{movement}', color = 'black' }}\n",
        diagram(&cells, files)
    )
}

#[test]
fn making_way_never_overestimates() {
    let draw = |rng: &mut Rng| {
        let contents = ["WWWBBB...###", "WWWWBBB...##", "WWWWBBBB..##", "WWBB....####"];
        shuffled(rng, &contents, &["knight", "wazir", "king", "rook"]) + "rules.metric = 'plays'"
    };
    let (mut gains, mut exact_gains) = (0, 0);
    for (text, puzzle, oracle) in cases_from(draw, 1, 400) {
        let Some(length) = oracle.length() else { continue };
        let Some(model) = model_for_engines(&puzzle, &Tuning::USUAL) else { continue };
        let bound = making_way_bound(&model, &one_thread()).unwrap().expect(&text);
        assert!(bound <= length, "{text}");
        let is_gain = bound > crate::search::solve::misplaced_pieces(&puzzle);
        gains += usize::from(is_gain);
        exact_gains += usize::from(is_gain && bound == length);
    }
    assert!(gains > 50 && exact_gains > 5, "{gains} {exact_gains}");
}

fn with_turns_or_no_attack(rng: &mut Rng) -> String {
    let rules = [
        "turns = 'alternate'",
        "turns = 'alternate', first = 'white'",
        "turns = 'alternate', first = 'black'",
        "no_attack = true",
    ];
    shuffled(rng, &["WWBB........", "WWBB......##", "WWWBB......#"], &["knight", "wazir"])
        + &format!("rules = {{ {} }}", rng.choice(rules).unwrap())
}

#[test]
fn parity_and_timetables_rule_out_only_lengths_below_the_shortest() {
    let budget = one_thread();
    let tuning = Tuning { timetable_least_concurrency: 1, ..Tuning::USUAL };
    let (mut by_colours, mut by_timetables) = (0, 0);
    for (text, puzzle, oracle) in cases_from(with_turns_or_no_attack, 2, 200) {
        let Some(shortest) = oracle.length().filter(|&length| length > 0) else { continue };
        let Some(model) = model_for_engines(&puzzle, &tuning) else { continue };
        for length in 0..=shortest {
            assert!(model.feasible_length(length) <= shortest, "{text}");
        }
        by_colours += usize::from(model.feasible_length(shortest + 1) == shortest + 4);

        let task = Task { model: &model, budget: &budget, question: Question::Shortest };
        let mut known = nothing_known();
        run_for_turns(&model, AssignmentBound::start(task), &mut known, 1);
        run_for_turns(&model, Timetables::start(task), &mut known, 30);
        assert!(known.lower_bound <= shortest && known.best.is_none(), "{text}");
        by_timetables += usize::from(known.evidence.method == "timetables");
    }
    assert!(by_colours > 30 && by_timetables > 5, "{by_colours} {by_timetables}");
}

#[test]
fn swaps_that_are_too_roomy_to_search_are_proved_under_plays_and_turns() {
    for (start, rule, length) in [
        ("BBBBBBB/B#B#.../.#.#.../......./#...#.#/##.WWWW/WWWW#W#", "metric = 'plays'", 20),
        (
            "BBBBB#BB/BBB#BB../...##.#./.....#../.......#/##.#...W/#WWW#WWW/WW#W##WW",
            "turns = 'alternate'",
            80,
        ),
    ] {
        let puzzle = format!("start = '{start}'\nrules.{rule}").parse().unwrap();
        let outcome = solve(&puzzle, &SolveOptions::default()).unwrap();
        let Outcome::Optimal { solution, .. } = outcome else { panic!("{start}") };
        assert_eq!(solution.length(), length);
    }
}
