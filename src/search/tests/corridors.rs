//! What is made for narrow boards: zones, abstractions, diagrams, and built solutions.

use fastrand::Rng;
use itertools::Itertools;

use super::bounds::placement;
use super::plain::{Plain, cases, rounds};
use super::{one_thread, replayed_length, tuned_model};
use crate::puzzle::Puzzle;
use crate::search::census::{Tally, by_diagrams};
use crate::search::engine::{Engine, Enlist, Known, Report, Started, Task};
use crate::search::engines::{Abstractor, Assigner, Builder, Novelty, Shortener};
use crate::search::evidence::Evidence;
use crate::search::model::{Direction, Model, Property, with_key};
use crate::search::solvability::{Solvability, solvability};
use crate::search::tuning::Tuning;

/// Knights of up to four kinds, and at times a fixed piece, on a board grown a leap at a time.
fn narrow_file(rng: &mut Rng) -> String {
    let count = rng.usize(6..=12);
    let mut squares = vec![rng.usize(..36)];
    let mut spare = rng.usize(..4);
    for cell in std::iter::repeat_with(|| rng.usize(..36)).take(500) {
        let is_leap =
            |&&other: &&usize| (cell % 6).abs_diff(other % 6) * (cell / 6).abs_diff(other / 6) == 2;
        let links = squares.iter().filter(is_leap).count();
        if squares.len() < count && !squares.contains(&cell) && (1..=spare + 1).contains(&links) {
            spare -= links - 1;
            squares.push(cell);
        }
    }
    let empty = rng.usize(1..=5).min(squares.len() - 1);
    let kinds = rng.choice(["WB", "WB", "WBB", "WBA", "WWWWB", "WBAC"]).unwrap();
    let pieces = kinds.chars().cycle().take(squares.len() - empty);
    let mut contents = pieces.chain(vec!['.'; empty]).collect_vec();
    rng.shuffle(&mut contents);
    let is_fixed = rng.u8(..6) == 0;
    if is_fixed {
        contents[0] = 'X';
    }
    let diagram = |contents: &[char]| {
        let symbol = |cell| {
            squares.iter().position(|&square| square == cell).map_or('#', |index| contents[index])
        };
        (0..36).map(symbol).collect_vec().chunks(6).map(String::from_iter).join("/")
    };
    let start = diagram(&contents);
    for _ in 0..rng.usize(1..8) {
        let movable = usize::from(is_fixed)..squares.len();
        contents.swap(rng.usize(movable.clone()), rng.usize(movable));
    }
    for _ in 0..rng.choice([0, 0, 0, 3]).unwrap() {
        contents[rng.usize(..squares.len())] = '?';
    }
    let rule = rng.choice(["", "", "", "", "metric = 'plays'", "turns = 'alternate'"]).unwrap();
    format!(
        "start = '{start}'\ngoal = '{}'\n[rules]\n{rule}\n[pieces]\nX.moves = 'none'\n\
         A = {{ moves = 'knight', color = 'white' }}\nC = {{ moves = 'knight', color = 'black' }}",
        diagram(&contents)
    )
}

pub fn narrow_cases(seed: u64, count: usize) -> impl Iterator<Item = (String, Puzzle, Plain)> {
    let mut rng = Rng::with_seed(seed);
    let case = |text: String| {
        let puzzle = text.parse().ok()?;
        let plain = Plain::new(&puzzle)?;
        Some((text, puzzle, plain))
    };
    std::iter::repeat_with(move || narrow_file(&mut rng)).filter_map(case).take(rounds(count))
}

/// Lets an engine work so many times, or until it retires, and keeps its guides and solutions.
fn work(engine: Started<'_>, known: &mut Known, times: usize) {
    let Some(mut engine): Option<Box<dyn Engine>> = engine.unwrap() else { return };
    for _ in 0..times {
        for report in engine.advance(known).unwrap() {
            match report {
                Report::Guide(guide) => known.guide = Some(guide),
                Report::Bound(length, _) => known.lower_bound = known.lower_bound.max(length),
                Report::Solution(steps) => known.best = Some(steps),
                Report::Retired => return,
                _ => {}
            }
        }
    }
}

#[test]
fn zones_decide_knight_boards_as_plain_search_does() {
    let mut verdicts = [0, 0];
    for (text, puzzle, plain) in narrow_cases(1, 3000) {
        let model = Model::new(&puzzle.setup, Some(&puzzle.goal), &Tuning::USUAL, &one_thread());
        let is_solvable = match solvability(&puzzle, &model.unwrap(), &one_thread()).unwrap() {
            Solvability::Solvable => true,
            Solvability::Impossible(_) => false,
            Solvability::Unknown => {
                assert!(puzzle.setup.rules.alternate(), "{text}");
                continue;
            }
        };
        assert_eq!(is_solvable, plain.length().is_some(), "{text}");
        verdicts[usize::from(is_solvable)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 700), "{verdicts:?}");
}

#[test]
fn guides_are_true_and_consistent_on_every_position() {
    let (budget, mut rng, mut steps) = (one_thread(), Rng::with_seed(2), Vec::new());
    let mut with_tables = 0;
    for (text, puzzle, plain) in narrow_cases(2, 500).chain(cases(13, 300)) {
        let Some(model) = tuned_model(&puzzle, &Tuning::random(&mut rng)) else { continue };
        let task =
            Task { model: &model, budget: &budget, count: false, distinct: false, any: false };
        let mut known = Known::new(0, Evidence::new(""));
        work(Assigner::start(task), &mut known, 1);
        work(Abstractor::start(task), &mut known, 12);
        assert!(plain.length().is_none_or(|length| known.lower_bound <= length), "{text}");
        let Some(guide) = &known.guide else { continue };
        with_tables += usize::from(guide.to_goal.abstractions.is_some());
        let (mut running, mut fresh) = (guide.to_goal.estimator(), guide.to_goal.estimator());
        let distances = plain.distances_to_goal();
        for ((state, distance), &depth) in plain.states.iter().zip(distances).zip(&plain.depths) {
            if state.1.is_some() != model.properties.alternates {
                continue;
            }
            let mut placement = placement(&puzzle, &model, state);
            let bound = running.go_to(&placement);
            assert!(bound <= distance, "{text}");
            if let Some(to_start) = &guide.to_start {
                assert!(to_start.estimator().go_to(&placement) <= depth, "{text}");
            }
            if distance > plain.states.len() {
                continue;
            }
            model.steps(&mut placement, Direction::Forward, &budget, &mut steps).unwrap();
            for &step in &steps {
                placement.apply(step);
                let after = fresh.go_to(&placement);
                assert!(running.after(step) == after && bound <= after + 1, "{text}");
                placement.apply(step);
            }
        }
    }
    assert!(with_tables > 50, "{with_tables}");
}

#[test]
fn built_solutions_are_legal_and_shortening_keeps_them_so() {
    let (budget, mut rng) = (one_thread(), Rng::with_seed(3));
    let (mut built, mut shortened) = (0, 0);
    for (text, puzzle, plain) in narrow_cases(3, 600).chain(cases(14, 200)) {
        let Some(model) = tuned_model(&puzzle, &Tuning::random(&mut rng)) else { continue };
        let Some(shortest) = plain.length().filter(|&length| length > 0) else { continue };
        let task =
            Task { model: &model, budget: &budget, count: false, distinct: false, any: true };
        let mut known = Known::new(1, Evidence::new(""));
        let length = |known: &Known| {
            known.best.as_ref().map(|steps| replayed_length(&puzzle, &model.spelled_out(steps)))
        };
        work(Builder::start(task), &mut known, 1);
        let is_promised =
            model.has(&[Property::PebbleMoves, Property::OccupancyDecides, Property::SharedGraph]);
        let Some(first) = length(&known) else {
            assert!(!is_promised, "{text}");
            continue;
        };
        work(Shortener::start(task), &mut known, 3);
        assert!((shortest..=first).contains(&length(&known).unwrap()), "{text}");
        built += 1;
        shortened += usize::from(length(&known) < Some(first));
    }
    assert!(built > 200 && shortened > 10, "{built} {shortened}");
}

#[test]
fn search_by_novelty_finds_a_solution_just_where_there_is_one() {
    let (budget, mut rng, mut found) = (one_thread(), Rng::with_seed(4), 0);
    for (text, puzzle, plain) in narrow_cases(4, 200).chain(cases(15, 200)) {
        let tuning = Tuning { novelty_most_steps: usize::MAX, ..Tuning::random(&mut rng) };
        let Some(model) = tuned_model(&puzzle, &tuning) else { continue };
        let task =
            Task { model: &model, budget: &budget, count: false, distinct: false, any: true };
        let mut known = Known::new(1, Evidence::new(""));
        work(Assigner::start(task), &mut known, 1);
        if known.guide.is_none() {
            continue;
        }
        work(with_key!(model, K => Novelty::<K>::start(task)), &mut known, usize::MAX);
        let length = known.best.map(|steps| replayed_length(&puzzle, &model.spelled_out(&steps)));
        assert!(length.is_some() == plain.length().is_some() && length >= plain.length(), "{text}");
        found += usize::from(length.is_some());
    }
    assert!(found > 100, "{found}");
}

#[test]
fn diagrams_count_each_depth_as_plain_search_does() {
    let (budget, mut rng, mut counted) = (one_thread(), Rng::with_seed(5), 0);
    for (text, puzzle, plain) in narrow_cases(5, 300) {
        let model = Model::new(&puzzle.setup, None, &Tuning::random(&mut rng), &budget).unwrap();
        let mut tally = Tally::new(&budget, usize::MAX);
        if by_diagrams(&model, &mut tally).unwrap() {
            assert_eq!(tally.depths, plain.census(), "{text}");
            let depth = tally.depths.len() - 1;
            let deepest = plain
                .states
                .iter()
                .zip(&plain.depths)
                .filter(|(_, own)| **own == depth && depth > 0);
            let farthest = tally.farthest.iter().map(|one| model.occupancy(&puzzle.setup, one));
            assert!(
                farthest.sorted().eq(deepest.map(|(state, _)| state.0.clone()).sorted()),
                "{text}"
            );
            counted += 1;
        }
    }
    assert!(counted > 100, "{counted}");
}
