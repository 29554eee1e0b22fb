//! The lower bounds, on every position of a puzzle.

use fastrand::Rng;
use itertools::Itertools;

use super::oracle::NO_WAY;
use super::random::{cases, labelled_cases, narrow_cases};
use super::support::{model_for_engines, one_thread, placement_of, run_for_turns};
use crate::board::Node;
use crate::search::bound::Assignment;
use crate::search::engine::{Known, NewEngine, Question, Task};
use crate::search::engines::{AbstractionBound, AssignmentBound, GroupBound};
use crate::search::evidence::Evidence;
use crate::search::model::{ArmyId, Direction, Placement, SquareId};
use crate::search::tuning::Tuning;

#[test]
fn the_assignment_bound_never_overestimates_and_its_incremental_values_are_exact() {
    let (budget, mut steps) = (one_thread(), Vec::new());
    let mut rng = Rng::with_seed(3);
    for (text, puzzle, oracle) in cases(3, 400) {
        let Some(model) = model_for_engines(&puzzle, &Tuning::random(&mut rng)) else { continue };
        let assignment = Assignment::new(&model, &budget, Direction::Forward).unwrap();
        let mut running = assignment.estimator();
        for (state, distance) in oracle
            .states
            .iter()
            .zip(oracle.distances_to_goal())
            .filter(|(state, _)| state.turn.is_some() == model.properties.alternates)
        {
            let mut placement = placement_of(&puzzle, &model, state);
            assert!(running.go_to(&placement) <= distance, "{text}");
            model.steps(&mut placement, Direction::Forward, &one_thread(), &mut steps).unwrap();
            for &step in &steps {
                placement.apply(step);
                assert_eq!(running.after(step), assignment.estimator().go_to(&placement), "{text}");
                placement.apply(step);
            }
        }
    }
}

#[test]
fn the_assignment_bound_is_the_cheapest_pairing_for_large_armies_too() {
    let (budget, mut rng, mut steps) = (one_thread(), Rng::with_seed(4), Vec::new());
    for piece in ["knight", "king"] {
        let text = format!(
            "start.fen = '{0}/{0}/9/9/9/9/{1}/{1}'\npieces = {{ N = {{ moves = '{piece}', color = \
             'white' }}, n = {{ moves = '{piece}', color = 'black' }} }}",
            "n".repeat(9),
            "N".repeat(9)
        );
        let model = model_for_engines(&text.parse().unwrap(), &Tuning::USUAL).unwrap();
        let assignment = Assignment::new(&model, &budget, Direction::Forward).unwrap();
        let (mut running, mut placement) = (assignment.estimator(), model.start.clone());
        let pairing = |placement: &Placement, army: ArmyId| {
            let row = |square: SquareId| {
                let distances = model.table(army).distances([square]);
                model
                    .goal
                    .as_ref()
                    .unwrap()
                    .squares(army)
                    .map(|target| i64::from(distances[target]))
                    .collect_vec()
            };
            pathfinding::kuhn_munkres::kuhn_munkres_min(
                &pathfinding::matrix::Matrix::from_rows(placement.squares(army).map(row)).unwrap(),
            )
            .0
        };
        for _ in 0..1500 {
            running.go_to(&placement);
            model.steps(&mut placement, Direction::Forward, &one_thread(), &mut steps).unwrap();
            let step = *rng.choice(&steps).unwrap();
            placement.apply(step);
            assert_eq!(
                i64::try_from(running.after(step)).unwrap(),
                pairing(&placement, ArmyId::new(0)) + pairing(&placement, ArmyId::new(1))
            );
        }
    }
}

#[test]
fn guides_are_true_and_consistent_on_every_position() {
    let (budget, mut rng, mut steps) = (one_thread(), Rng::with_seed(2), Vec::new());
    let mut methods = Vec::new();
    for (text, puzzle, oracle) in
        narrow_cases(2, 500).chain(cases(13, 300)).chain(labelled_cases(1, 150))
    {
        let Some(model) = model_for_engines(&puzzle, &Tuning::random(&mut rng)) else { continue };
        let task = Task { model: &model, budget: &budget, question: Question::Shortest };
        let mut known = Known::new(0, Evidence::new(""));
        run_for_turns(&model, AssignmentBound::start(task), &mut known, 1);
        run_for_turns(&model, GroupBound::start(task), &mut known, rng.usize(1..=10));
        run_for_turns(&model, AbstractionBound::start(task), &mut known, 12);
        assert!(oracle.length().is_none_or(|length| known.lower_bound <= length), "{text}");
        let Some(guide) = &known.guide else { continue };
        methods.push(known.evidence.method);
        let (mut running, mut fresh) = (guide.to_goal.estimator(), guide.to_goal.estimator());
        let distances = oracle.distances_to_goal();
        for ((state, distance), &depth) in oracle.states.iter().zip(distances).zip(&oracle.depths) {
            if state.turn.is_some() != model.properties.alternates {
                continue;
            }
            let mut placement = placement_of(&puzzle, &model, state);
            let bound = running.go_to(&placement);
            assert!(bound <= distance, "{text}");
            if let Some(to_start) = &guide.to_start {
                assert!(to_start.estimator().go_to(&placement) <= depth, "{text}");
            }
            if distance == NO_WAY {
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
    let methods = methods.into_iter().counts();
    assert!(methods["assignment"] > 50 && methods["abstractions"] > 30, "{methods:?}");
    assert!(methods["groups of pieces"] > 20, "{methods:?}");
    assert!(methods.contains_key("order on lines"), "{methods:?}");
}
