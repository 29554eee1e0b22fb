//! Bounds and keys on every position.

use fastrand::Rng;
use itertools::Itertools;

use super::plain::{State, cases};
use super::{model, one_thread, tuned_model};
use crate::board::Node;
use crate::puzzle::{Color, Puzzle};
use crate::search::bound::{Assignment, Crowding};
use crate::search::model::{ArmyId, Direction, Key, Model, Placement, SquareId, with_key};
use crate::search::tuning::Tuning;

pub fn placement(puzzle: &Puzzle, model: &Model, (position, turn): &State) -> Placement {
    let mut placement = Placement::new(model.armies.len(), model.squares.len());
    for (square, kind) in position {
        if let Some(square) = model.board.index_of(*square) {
            placement.toggle(
                ArmyId::new(
                    model
                        .armies
                        .iter()
                        .position(|army| {
                            army.piece == *puzzle.setup.piece(puzzle.goal.alike[kind.0])
                        })
                        .unwrap(),
                ),
                SquareId::new(square),
            );
        }
    }
    placement.turn = turn.unwrap_or(Color::White);
    placement
}

#[test]
fn no_bound_overestimates_and_incremental_values_are_exact() {
    let (budget, mut steps, mut crowded) = (one_thread(), Vec::new(), 0);
    let mut rng = Rng::with_seed(3);
    for (text, puzzle, plain) in cases(3, 400) {
        let Some(model) = tuned_model(&puzzle, &Tuning::random(&mut rng)) else { continue };
        let assignment = Assignment::new(&model, &budget, Direction::Forward).unwrap();
        let may_merge = model.goal.is_some()
            && model.squares.len() <= 16
            && model.armies.len() <= 4
            && !model.properties.chains_moves;
        let tables = [30, 300]
            .into_iter()
            .filter(|_| may_merge)
            .filter_map(|most| Crowding::new(&model, &budget, &assignment, most).unwrap())
            .collect_vec();
        crowded += tables.len();
        let mut running = assignment.pairing();
        for (state, distance) in plain
            .states
            .iter()
            .zip(plain.distances_to_goal())
            .filter(|(state, _)| state.1.is_some() == model.properties.alternates)
        {
            let mut placement = placement(&puzzle, &model, state);
            assert!(running.go_to(&placement) <= distance, "{text}");
            assert!(
                tables
                    .iter()
                    .all(|table| table.bound(table.reduce(&placement)).unwrap_or(usize::MAX / 2)
                        <= distance),
                "{text}"
            );
            model.steps(&mut placement, Direction::Forward, &one_thread(), &mut steps).unwrap();
            for &step in &steps {
                placement.apply(step);
                assert_eq!(running.after(step), assignment.pairing().go_to(&placement), "{text}");
                placement.apply(step);
            }
        }
    }
    assert!(crowded > 100, "{crowded}");
}

#[test]
fn the_assignment_bound_is_the_cheapest_pairing_for_large_armies_too() {
    let (budget, mut rng, mut steps) = (one_thread(), Rng::with_seed(4), Vec::new());
    for gait in ["knight", "king"] {
        let text = format!(
            "start.fen = '{0}/{0}/9/9/9/9/{1}/{1}'\npieces = {{ N = {{ moves = '{gait}', color = \
             'white' }}, n = {{ moves = '{gait}', color = 'black' }} }}",
            "n".repeat(9),
            "N".repeat(9)
        );
        let model = model(&text.parse().unwrap()).unwrap();
        let assignment = Assignment::new(&model, &budget, Direction::Forward).unwrap();
        let (mut running, mut placement) = (assignment.pairing(), model.start.clone());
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
fn keys_of_every_size_follow_their_positions() {
    fn walk<K: Key>(model: &Model, rng: &mut Rng) {
        let (mut placement, mut unpacked, mut steps) =
            (model.start.clone(), model.start.clone(), Vec::new());
        for _ in 0..300 {
            let key: K = model.codec.encode(&placement);
            model.codec.decode(&key, &mut unpacked);
            assert!(unpacked.same_squares(&placement));
            model.steps(&mut placement, Direction::Forward, &one_thread(), &mut steps).unwrap();
            let step = *rng.choice(&steps).unwrap();
            placement.apply(step);
            assert_eq!(model.codec.moved(&key, step), model.codec.encode(&placement));
        }
    }
    let mut rng = Rng::with_seed(7);
    for ((side, ranks), turns) in
        [(5, 1), (7, 1), (8, 2), (9, 1), (9, 3), (12, 1), (13, 4), (20, 1)]
            .into_iter()
            .cartesian_product(["any", "alternate"])
    {
        let rows = (0..side)
            .map(|rank| {
                if rank < ranks {
                    "B"
                } else if rank >= side - ranks {
                    "W"
                } else {
                    "."
                }
                .repeat(side)
            })
            .join("/");
        let model =
            model(&format!("start = '{rows}'\nrules.turns = '{turns}'").parse().unwrap()).unwrap();
        with_key!(model, K => walk::<K>(&model, &mut rng));
    }
}
