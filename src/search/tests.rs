//! Every search path against a plain breadth-first search through the rules of `puzzle`.

use std::collections::HashMap;
use std::fmt::Write;

use fastrand::Rng;
use itertools::Itertools;

use super::bound::{Assignment, Crowding};
use super::dense::{self, Cpu, Ranking, Sweep};
use super::heuristic::{Guide, deepen};
use super::model::{Direction, Key, Model, Placement, with_key};
use super::obstacles::obstacle;
use super::paths::{Finding, spelled_out};
use super::{Method, Outcome, SolveOptions, explore, solve};
use crate::limits::{Budget, Limits};
use crate::puzzle::{Color, Move, Position, Puzzle, Verdict};

type State = (Position, Option<Color>);

/// The whole graph of a small puzzle, in breadth-first order.
struct Plain {
    states: Vec<State>,
    depths: Vec<usize>,
    successors: Vec<Vec<usize>>,
    goals: Vec<usize>,
}

fn single_moves(
    puzzle: &Puzzle,
    state: &State,
    only: Option<crate::Square>,
) -> Vec<(crate::Square, State)> {
    let pieces = state.0.keys().filter(|&&from| only.is_none_or(|only| only == from));
    let moves = pieces.flat_map(|&from| {
        puzzle.setup.reach(&state.0, from).into_iter().map(move |to| Move { from, to })
    });
    let played = |step: Move| {
        let mut next = state.clone();
        puzzle.setup.play(&mut next.0, &mut next.1, step).ok().map(|()| (step.to, next))
    };
    moves.filter(|step| !state.0.contains_key(&step.to)).filter_map(played).collect()
}

impl Plain {
    fn new(puzzle: &Puzzle) -> Option<Self> {
        let start = (puzzle.setup.start.clone(), puzzle.setup.rules.first);
        let mut index = HashMap::from([(start.clone(), 0)]);
        let mut plain = Self {
            states: vec![start],
            depths: vec![0],
            successors: Vec::new(),
            goals: Vec::new(),
        };
        while let Some(state) = plain.states.get(plain.successors.len()).cloned() {
            let mut found = single_moves(puzzle, &state, None);
            let mut done = 0;
            while puzzle.setup.rules.chains_moves() && done < found.len() {
                let onward = single_moves(puzzle, &found[done].1, Some(found[done].0));
                found.extend(onward.into_iter().filter(|next| !found.contains(next)).collect_vec());
                done += 1;
            }
            let depth = plain.depths[plain.successors.len()] + 1;
            let mut number = |next: State| {
                *index.entry(next.clone()).or_insert_with(|| {
                    plain.states.push(next);
                    plain.depths.push(depth);
                    plain.states.len() - 1
                })
            };
            plain.successors.push(found.into_iter().map(|(_, next)| number(next)).collect());
            if plain.states.len() > 4000 {
                return None;
            }
        }
        plain.goals = plain
            .states
            .iter()
            .positions(|state| puzzle.goal.unmet(&state.0).next().is_none())
            .collect();
        Some(plain)
    }

    fn length(&self) -> Option<usize> {
        self.goals.first().map(|&goal| self.depths[goal])
    }

    fn count(&self) -> String {
        let mut ways = vec![0_u128; self.states.len()];
        ways[0] = 1;
        for (state, successors) in self.successors.iter().enumerate() {
            for &next in successors.iter().filter(|&&next| self.depths[next] > self.depths[state]) {
                ways[next] += ways[state];
            }
        }
        self.goals
            .iter()
            .filter(|&&goal| Some(self.depths[goal]) == self.length())
            .map(|&goal| ways[goal])
            .sum::<u128>()
            .to_string()
    }

    fn census(&self) -> Vec<usize> {
        let firsts = self
            .states
            .iter()
            .zip(&self.depths)
            .unique_by(|(state, _)| &state.0)
            .map(|(_, &depth)| depth)
            .counts();
        (0..=*firsts.keys().max().unwrap())
            .map(|depth| firsts.get(&depth).copied().unwrap_or(0))
            .collect()
    }

    fn distances_to_goal(&self) -> Vec<usize> {
        let mut distances = vec![usize::MAX / 2; self.states.len()];
        self.goals.iter().for_each(|&goal| distances[goal] = 0);
        loop {
            let relaxed = self
                .successors
                .iter()
                .zip(&distances)
                .map(|(next, &own)| {
                    next.iter().map(|&next| distances[next] + 1).fold(own, usize::min)
                })
                .collect_vec();
            if relaxed == distances {
                return distances;
            }
            distances = relaxed;
        }
    }
}

/// A random puzzle file. Many are made symmetric, since symmetry is where a search goes wrong.
fn random_file(rng: &mut Rng) -> String {
    let (files, ranks) = *rng
        .choice(&[(3, 3), (3, 4), (4, 3), (4, 4), (2, 3), (2, 4), (5, 3), (1, 6), (9, 8)])
        .unwrap();
    let (cells, symmetric) = (files * ranks, rng.bool());
    let mut start = vec!['.'; cells];
    let mirror = rng.bool();
    let opposite = |cell: usize| {
        if mirror { (ranks - 1 - cell / files) * files + cell % files } else { cells - 1 - cell }
    };
    for _ in 0..rng.usize(0..=cells.min(16) / 4) {
        let cell = rng.usize(..cells);
        start[cell] = '#';
        start[if symmetric { opposite(cell) } else { cell }] = '#';
    }
    let pairs = if cells > 64 {
        "W"
    } else {
        *rng.choice(&["W", "WW", "WW", "WWW", "WWWW", "WA", "WWA", "WX", "WWX", "WAC", "WWWWW"])
            .unwrap()
    };
    for white in pairs.chars() {
        let cell = rng.usize(..cells);
        let other = if symmetric { opposite(cell) } else { rng.usize(..cells) };
        if start[cell] == '.' && start[other] == '.' && cell != other {
            (start[cell], start[other]) =
                (white, if white == 'X' { 'X' } else { white.to_ascii_lowercase() });
        }
    }
    let diagram = |cells: &[char]| cells.chunks(files).map(String::from_iter).join("/");
    let mut text = format!("start = '{}'\n", diagram(&start));
    if rng.bool() {
        let movable = start.iter().positions(|cell| !"#X".contains(*cell)).collect_vec();
        let mut goal = start.clone();
        for &cell in &movable {
            goal.swap(cell, *rng.choice(&movable).unwrap());
        }
        let vague = rng.bool();
        movable.iter().filter(|_| vague && rng.bool()).for_each(|&cell| goal[cell] = '?');
        writeln!(text, "goal = '{}'", diagram(&goal)).unwrap();
    }
    let gaits = [
        "knight", "knight", "knight", "knight", "king", "rook", "bishop", "queen", "wazir", "ferz",
        "0,2", "camel",
    ];
    let usual = *rng.choice(&gaits[..if cells > 64 { 6 } else { 12 }]).unwrap();
    text += "[pieces]\n";
    for letter in ['W', 'A', 'C'] {
        let gait = if rng.bool() { usual } else { rng.choice(gaits).unwrap() };
        writeln!(text, "{letter} = {{ moves = '{gait}', color = 'white' }}\n{} = {{ moves = '{gait}', color = 'black' }}", letter.to_ascii_lowercase()).unwrap();
    }
    text +=
        ["X = { moves = 'none' }\n[rules]\n", "X = { moves = 'none', color = 'white' }\n[rules]\n"]
            [rng.usize(..2)];
    let turns = [
        "turns = 'alternate'\n",
        "turns = 'alternate'\nfirst = 'white'\n",
        "turns = 'alternate'\nfirst = 'black'\n",
    ][rng.usize(..3)];
    ["metric = 'plays'\n", turns, "no_attack = true\n"]
        .into_iter()
        .filter(|_| rng.usize(..5) == 0)
        .fold(text, |text, rule| text + rule)
}

/// `KGRAPH_CASES=20` runs twenty times as many.
fn cases(seed: u64, count: usize) -> impl Iterator<Item = (String, Puzzle, Plain)> {
    let mut rng = Rng::with_seed(seed);
    let case = |text: String| {
        text.parse()
            .ok()
            .and_then(|puzzle| Some((text, Plain::new(&puzzle)?, puzzle)))
            .map(|(text, plain, puzzle)| (text, puzzle, plain))
    };
    std::iter::repeat_with(move || random_file(&mut rng))
        .filter_map(case)
        .take(count * std::env::var("KGRAPH_CASES").map_or(1, |factor| factor.parse().unwrap()))
}

fn model(puzzle: &Puzzle) -> Option<Model> {
    Some(Model::new(&puzzle.setup, Some(&puzzle.goal)).unwrap())
        .filter(|model| obstacle(puzzle, model).unwrap().is_none())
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
        let whole = Model::new(&puzzle.setup, None).unwrap();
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
            model.steps(&mut placement, Direction::Forward, &mut steps);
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
                let distances = model.table(army).graph.distances([square]);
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
            model.steps(&mut placement, Direction::Forward, &mut steps);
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
        let (Some(model), Some(length @ 1..=14)) = (model(&puzzle), plain.length()) else {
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
        if let Some(reason) =
            obstacle(&puzzle, &Model::new(&puzzle.setup, Some(&puzzle.goal)).unwrap()).unwrap()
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
            model.steps(&mut placement, Direction::Forward, &mut steps);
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
