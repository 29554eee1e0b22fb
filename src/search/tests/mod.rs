//! Every search path against a plain breadth-first search through the rules of `puzzle`.

mod flows;
mod plain;

use fastrand::Rng;
use itertools::Itertools;

use super::bound::{Assignment, Crowding};
use super::dense::{self, Cpu, Ranking, Sweep};
use super::heuristic::{Attempt, Guide, Proof, deepen};
use super::model::{Direction, Key, Model, Placement, with_key};
use super::obstacles::obstacle;
use super::paths::{Finding, spelled_out};
use super::{Method, Outcome, SolveOptions, explore, solve};
use crate::limits::{Budget, Limits};
use crate::puzzle::{Color, Move, Puzzle, Verdict};
use plain::{Plain, State, cases};

fn model(puzzle: &Puzzle) -> Option<Model> {
    Some(Model::new(&puzzle.setup, Some(&puzzle.goal), &one_thread()).unwrap())
        .filter(|model| obstacle(puzzle, model, &one_thread()).unwrap().is_none())
}

fn one_thread() -> Budget {
    Budget::new(&Limits::default().threads(1))
}

fn replayed_length(puzzle: &Puzzle, moves: &[Move]) -> usize {
    let Verdict::Valid(solution) = puzzle.verify(moves) else { panic!("{moves:?} is no solution") };
    solution.length()
}

#[test]
fn every_method_agrees_with_plain_search() {
    let (mut solved, mut impossible) = (0, 0);
    for (text, puzzle, plain) in cases(1, 500) {
        assert_eq!(
            explore(&puzzle.setup, &Limits::default()).unwrap().depths,
            plain.census(),
            "{text}"
        );
        for (method, count) in [Method::Auto, Method::Bfs, Method::Heuristic]
            .into_iter()
            .cartesian_product([false, !puzzle.setup.rules.chains_moves()])
        {
            match solve(&puzzle, &SolveOptions { method, count, limits: Limits::default() })
                .unwrap()
            {
                Outcome::Optimal { solution, count: counted } => {
                    assert_eq!(Some(solution.length()), plain.length(), "{method:?}\n{text}");
                    assert_eq!(
                        counted.map(|number| number.unwrap().to_string()),
                        count.then(|| plain.count()),
                        "{method:?}\n{text}"
                    );
                    solved += 1;
                }
                Outcome::Impossible { reason } => {
                    assert_eq!(plain.length(), None, "{reason}\n{text}");
                    impossible += 1;
                }
                Outcome::Stopped { .. } => panic!("stopped without a limit\n{text}"),
            }
        }
    }
    assert!(solved > 1000 && impossible > 300, "{solved} solved, {impossible} impossible");
}

#[test]
fn bit_arrays_agree_with_plain_search_for_any_split_direction_and_cpu() {
    let (budget, mut rng, mut checked) = (one_thread(), Rng::with_seed(2), 0);
    for (text, puzzle, plain) in cases(2, 400) {
        let whole = Model::new(&puzzle.setup, None, &budget).unwrap();
        if Ranking::size(&whole).is_none_or(|positions| positions > 100_000) {
            continue;
        }
        for cpu in [Cpu::detect(), Cpu::portable()] {
            let inner = rng.usize(..=whole.squares.len());
            let ranking = Ranking::with_inner(&whole, &budget, inner).unwrap();
            let (mut sweep, mut depths) = (Sweep::new(&ranking, &budget, cpu).unwrap(), Vec::new());
            while sweep.frontier > 0 {
                depths.push(sweep.frontier);
                sweep.advance_by(rng.bool()).unwrap();
            }
            assert_eq!(depths, plain.census(), "{inner} inner squares\n{text}");
            let Some(model) = model(&puzzle) else { continue };
            let (ranking, count) =
                (Ranking::with_inner(&model, &budget, inner).unwrap(), !model.rules.chains_moves());
            match with_key!(model, K => dense::solve::<K>(&ranking, &budget, cpu, count, &mut 0))
                .unwrap()
            {
                Finding::Shortest { moves, count: counted } => {
                    assert_eq!(Some(replayed_length(&puzzle, &moves)), plain.length(), "{text}");
                    assert_eq!(
                        counted.map(|number| number.unwrap().to_string()),
                        count.then(|| plain.count()),
                        "{text}"
                    );
                }
                Finding::Exhausted { .. } => assert_eq!(plain.length(), None, "{text}"),
            }
            checked += 1;
        }
    }
    assert!(checked > 200, "{checked}");
}

fn placement(puzzle: &Puzzle, model: &Model, (position, turn): &State) -> Placement {
    let mut placement = Placement::new(model.armies.len(), model.squares.len());
    for (square, kind) in position {
        if let Some(square) = model.board.index_of(*square) {
            placement.toggle(
                model
                    .armies
                    .iter()
                    .position(|army| army.piece == *puzzle.setup.piece(puzzle.goal.alike[kind.0]))
                    .unwrap(),
                square,
            );
        }
    }
    placement.turn = turn.unwrap_or(Color::White);
    placement
}

#[test]
fn no_bound_overestimates_and_incremental_values_are_exact() {
    let (budget, mut steps, mut crowded) = (one_thread(), Vec::new(), 0);
    for (text, puzzle, plain) in cases(3, 400) {
        let Some(model) = model(&puzzle) else { continue };
        let assignment = Assignment::new(&model, &budget, Direction::Forward).unwrap();
        let may_merge = model.goal.is_some()
            && model.squares.len() <= 16
            && model.armies.len() <= 4
            && !model.rules.chains_moves();
        let tables = [30, 300]
            .into_iter()
            .filter(|_| may_merge)
            .filter_map(|most| Crowding::new(&model, &budget, &assignment, most).unwrap())
            .collect_vec();
        crowded += tables.len();
        let mut running = assignment.estimator();
        for (state, distance) in plain
            .states
            .iter()
            .zip(plain.distances_to_goal())
            .filter(|(state, _)| state.1.is_some() == model.rules.alternate())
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
                assert_eq!(running.after(step), assignment.estimator().go_to(&placement), "{text}");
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
            "start.fen = '{0}/{0}/9/9/9/9/{1}/{1}'\npieces = {{ N = {{ moves = '{gait}', color = 'white' }}, n = {{ moves = '{gait}', color = 'black' }} }}",
            "n".repeat(9),
            "N".repeat(9)
        );
        let model = model(&text.parse().unwrap()).unwrap();
        let assignment = Assignment::new(&model, &budget, Direction::Forward).unwrap();
        let (mut running, mut placement) = (assignment.estimator(), model.start.clone());
        let pairing = |placement: &Placement, army: usize| {
            let row = |square: usize| {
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
                pairing(&placement, 0) + pairing(&placement, 1)
            );
        }
    }
}

#[test]
fn iterative_deepening_finds_the_shortest_length_and_no_less() {
    let budget = Budget::new(&Limits::default().max_memory(1 << 20));
    for (text, puzzle, plain) in cases(5, 200) {
        let (Some(model), Some(length @ 1..)) = (model(&puzzle), plain.length()) else {
            continue;
        };
        let guide = Guide::new(&model, &budget).unwrap();
        let within = |length: usize| {
            with_key!(model, K => deepen::<K>(&guide, length, &mut usize::MAX.clone())).unwrap()
        };
        assert!(within(length - 1).is_none(), "{text}");
        assert_eq!(
            replayed_length(&puzzle, &spelled_out(&model, &within(length).unwrap())),
            length,
            "{text}"
        );
    }
}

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
        if let Some(reason) = obstacle(
            &puzzle,
            &Model::new(&puzzle.setup, Some(&puzzle.goal), &one_thread()).unwrap(),
            &one_thread(),
        )
        .unwrap()
        {
            assert_eq!(plain.length(), None, "{reason}\n{text}");
            reasons += &reason;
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

#[test]
fn pruning_by_the_crowding_bound_loses_no_solution() {
    fn prove<K: Key>(guide: &Guide<'_>, length: usize) -> Option<String> {
        let crowding = Crowding::new(guide.model, guide.budget, &guide.to_goal, 300).unwrap();
        let mut proof = Proof::<K>::new(guide, crowding.map(std::sync::Arc::new), length).unwrap();
        loop {
            match proof.advance(true).unwrap() {
                Attempt::Going => {}
                Attempt::Found(Finding::Shortest { count, .. }) => {
                    return Some(count.unwrap().unwrap().to_string());
                }
                _ => return None,
            }
        }
    }
    let (budget, mut checked) = (one_thread(), 0);
    for (text, puzzle, plain) in cases(8, 400) {
        let (Some(model), Some(length @ 2..)) = (model(&puzzle), plain.length()) else { continue };
        if model.goal.is_some() && model.squares.len() <= 16 && !model.rules.chains_moves() {
            let guide = Guide::new(&model, &budget).unwrap();
            assert_eq!(
                with_key!(model, K => [length - 1, length].map(|length| prove::<K>(&guide, length))),
                [None, Some(plain.count())],
                "{text}"
            );
            checked += 1;
        }
    }
    assert!(checked > 60, "{checked}");
}

#[test]
fn the_proof_agrees_with_bit_arrays_on_crowded_boards_too_large_for_plain_search() {
    let (mut rng, mut solved) = (Rng::with_seed(9), 0);
    for round in 0..30 {
        let mut cells = "WWWWWWWBBBBBBB....##".chars().collect_vec();
        rng.shuffle(&mut cells);
        if round % 2 == 0 {
            // A half turn with the colours exchanged keeps this start.
            let mut half = "WWWWWBBB.#".chars().collect_vec();
            rng.shuffle(&mut half);
            let opposite = |&cell: &char| {
                if cell == 'W' {
                    'B'
                } else if cell == 'B' {
                    'W'
                } else {
                    cell
                }
            };
            cells = half.iter().copied().chain(half.iter().rev().map(opposite)).collect();
        }
        let text = format!("start = '{}'", cells.chunks(4).map(String::from_iter).join("/"));
        let [by_bits, by_proof] = [Method::Bfs, Method::Heuristic].map(|method| {
            match solve(
                &text.parse().unwrap(),
                &SolveOptions { method, count: true, limits: Limits::default() },
            )
            .unwrap()
            {
                Outcome::Optimal { solution, count } => Some((solution.length(), count)),
                _ => None,
            }
        });
        assert_eq!(by_bits, by_proof, "{text}");
        solved += usize::from(by_bits.is_some());
    }
    assert!(solved > 15, "{solved}");
}

#[test]
fn a_lower_bound_above_a_known_solution_is_an_internal_error() {
    let puzzle: Puzzle = "start = 'W../.../...'\ngoal = '.../..W/...'".parse().unwrap();
    let short = crate::read_moves(b"a3-c2").unwrap();
    let long = crate::read_moves(b"a3-c2-a3-c2").unwrap();
    let shortest = |moves: &[Move]| Ok(Finding::Shortest { moves: moves.to_vec(), count: None });
    for (finding, lower_bound, best) in [
        (Err(crate::Stop::Timeout), 3, Some(&short)),
        (shortest(&short), 3, None),
        (shortest(&long), 1, Some(&short)),
        (shortest(&long[..2]), 1, None),
        (Ok(Finding::Exhausted { positions: 1, from: Direction::Forward }), 1, Some(&short)),
    ] {
        let outcome =
            super::solve::conclude(&puzzle, finding, lower_bound, best.map(|it| &it[..]), false);
        assert_eq!(outcome.unwrap_err().kind(), crate::ErrorKind::Internal);
    }
}
