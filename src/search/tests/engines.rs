//! The portfolio, and each engine alone, with every weight and cap drawn at random.

use std::collections::BTreeSet;

use fastrand::Rng;
use itertools::Itertools;

use super::plain::{Plain, cases, rounds};
use super::{one_thread, replayed_length, tuned_model};
use crate::limits::{Limits, Stop};
use crate::puzzle::Puzzle;
use crate::search::census::survey_with;
use crate::search::engine::{Enlist, Finding, Known, Task};
use crate::search::engines::bit_arrays::{BitArrays, BitSearch, Cpu, Ranking};
use crate::search::engines::{
    Abstractor, Assigner, Bidirectional, BreadthFirst, CrowdingBuilder, Deepening, Symbolic,
    Timetables,
};
use crate::search::model::{Key, Model, with_key};
use crate::search::solve::{Entry, Portfolio, Role, answer_with};
use crate::search::tuning::Tuning;
use crate::search::{Evidence, Method, Outcome, SolveOptions, SurveyOptions, solve};

#[test]
fn every_method_agrees_with_plain_search_under_any_tuning() {
    let mut rng = Rng::with_seed(1);
    let mut methods = BTreeSet::new();
    let (mut solved, mut impossible, mut stopped) = (0, 0, 0);
    for (text, puzzle, plain) in cases(1, 500) {
        let counts = [false, !puzzle.setup.rules.chains_moves()];
        for (method, count) in
            [Method::Auto, Method::Bfs, Method::Heuristic].into_iter().cartesian_product(counts)
        {
            let tuning = Tuning::random(&mut rng);
            let is_tight = rng.u8(..4) == 0;
            let memory = if is_tight { rng.usize(500..20_000) } else { 1 << 30 };
            let limits = Limits::default().threads(rng.usize(1..=2)).max_memory(memory);
            let context = format!("{method:?} {limits:?} {tuning:?}\n{text}");
            let answer = answer_with(
                &puzzle,
                &SolveOptions { method, count, limits, any: false, distinct: true },
                &tuning,
            )
            .expect(&context);
            methods.insert(answer.proof.method);
            match answer.outcome {
                Outcome::Optimal { solution, count: counted } => {
                    assert_eq!(Some(solution.length()), plain.length(), "{context}");
                    if !(is_tight && counted == Some(Err(Stop::Memory))) {
                        let counted = counted.map(|number| number.expect(&context).to_string());
                        assert_eq!(counted, count.then(|| plain.count()), "{context}");
                    }
                    solved += 1;
                }
                Outcome::Impossible { reason } => {
                    assert_eq!(plain.length(), None, "{reason}\n{context}");
                    impossible += 1;
                }
                Outcome::Stopped { by, lower_bound, .. } => {
                    assert!(is_tight && by == Stop::Memory, "{context}");
                    assert!(plain.length().is_none_or(|length| lower_bound <= length), "{context}");
                    stopped += 1;
                }
            }
        }
    }
    assert!(solved > 1000 && impossible > 300 && stopped > 10, "{solved} {impossible} {stopped}");
    for method in [
        "breadth-first search",
        "bit arrays",
        "assignment",
        "timetables",
        "bidirectional search",
        "decision diagrams",
        "abstractions",
        "order on lines",
    ] {
        assert!(methods.contains(method), "no answer rested on {method}");
    }
}

#[test]
fn the_census_the_farthest_and_the_diameter_agree_with_plain_search() {
    let (mut rng, mut exact, mut bounded) = (Rng::with_seed(16), 0, 0);
    for (text, puzzle, plain) in cases(16, 300) {
        let options = SurveyOptions { farthest: true, diameter: true, ..SurveyOptions::default() };
        let census = survey_with(&puzzle.setup, &options, &Tuning::random(&mut rng)).unwrap();
        assert_eq!(census.depths, plain.census(), "{text}");
        let firsts = plain.states.iter().zip(&plain.depths).unique_by(|(state, _)| &state.0);
        let deepest = firsts.filter(|(_, depth)| **depth == census.depths.len() - 1);
        let deepest: BTreeSet<_> =
            deepest.map(|(state, _)| puzzle.setup.diagram(&state.0)).collect();
        let farthest: BTreeSet<_> = census.farthest.unwrap().into_iter().collect();
        assert!(farthest.is_subset(&deepest) && farthest.len() == deepest.len().min(100), "{text}");

        // The plain search has a start of its own where either colour may begin.
        let has_open_turn = puzzle.setup.rules.alternate() && puzzle.setup.rules.first.is_none();
        if plain.states.len() <= 1500 && !has_open_turn {
            let (found, diameter) = (census.diameter.unwrap(), plain.diameter());
            assert!(
                (found.at_least..=found.at_most.unwrap_or(usize::MAX)).contains(&diameter),
                "{text}"
            );
            assert_eq!(found.exact().is_none(), found.stopped == Some(Stop::Size), "{text}");
            exact += usize::from(found.exact().is_some());
            bounded += usize::from(found.exact().is_none());
        }
    }
    assert!(exact > 150 && bounded > 0, "{exact} {bounded}");
}

/// The engines that can settle a puzzle, each with only the helpers that it is meant to be tried
/// with.
fn soloists<'a, K: Key>() -> [(&'static str, Vec<Entry<'a>>); 7] {
    let helper = |start| Entry { role: Role::Helper, start };
    [
        ("plain", vec![helper(BreadthFirst::<K>::start)]),
        ("bits", vec![helper(BitArrays::<K>::start)]),
        (
            "proof",
            vec![
                helper(Assigner::start),
                helper(CrowdingBuilder::start),
                helper(Bidirectional::<K>::start),
            ],
        ),
        ("diagrams", vec![helper(Symbolic::<K, 3>::start), helper(Symbolic::<K, 5>::start)]),
        (
            "tables",
            vec![
                helper(Assigner::start),
                helper(Abstractor::start),
                helper(Bidirectional::<K>::start),
            ],
        ),
        ("deepening", vec![helper(Assigner::start), helper(Deepening::<K>::start)]),
        ("timetables", vec![helper(Assigner::start), helper(Timetables::start)]),
    ]
}

/// Runs each soloist, and returns those that finished. The others' bounds must be true.
fn run_alone(
    text: &str,
    puzzle: &Puzzle,
    model: &Model,
    length: Option<usize>,
    count: Option<&str>,
) -> Vec<&'static str> {
    let budget = one_thread();
    let mut finished = Vec::new();
    for (name, roster) in with_key!(model, K => soloists::<K>()) {
        let counts = count.is_some() && !["deepening", "timetables"].contains(&name);
        let task = Task { model, budget: &budget, count: counts, distinct: false, any: false };
        let mut portfolio = Portfolio::new(task, Known::new(1, Evidence::new("")));
        let context = format!("{name} {:?}\n{text}", model.tuning);
        match portfolio.run(roster) {
            Ok(Finding::Shortest { moves, count: counted, .. }) => {
                assert_eq!(Some(replayed_length(puzzle, &moves)), length, "{context}");
                let counted = counted.map(|number| number.unwrap().to_string());
                assert_eq!(counted.as_deref(), count.filter(|_| counts), "{context}");
                finished.push(name);
            }
            Ok(Finding::Impossible(_)) => assert_eq!(length, None, "{context}"),
            Err(_) => {}
        }
        assert!(length.is_none_or(|length| portfolio.known.lower_bound <= length), "{context}");
    }
    finished
}

#[test]
fn each_engine_alone_agrees_with_plain_search() {
    let mut rng = Rng::with_seed(2);
    let mut finished = Vec::new();
    for (text, puzzle, plain) in cases(2, 600).filter(|(.., plain)| plain.length() != Some(0)) {
        let mut tuning = Tuning { deepening_positions: 20_000, ..Tuning::random(&mut rng) };
        // Alone, it clears its table for each of hundreds of lengths where there is no solution.
        tuning.deepening_table = tuning.deepening_table.min(1 << 14);
        if let Some(model) = tuned_model(&puzzle, &tuning) {
            let count = (!model.properties.chains_moves).then(|| Plain::count(&plain));
            finished.extend(run_alone(&text, &puzzle, &model, plain.length(), count.as_deref()));
        }
    }
    let finished = finished.into_iter().counts();
    assert!(finished.len() == 7 && finished.values().all(|&times| times > 20), "{finished:?}");
}

#[test]
fn the_engines_agree_on_crowded_boards_of_mixed_armies() {
    let mut rng = Rng::with_seed(11);
    let mut finished = Vec::new();
    for _ in 0..rounds(120) {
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
            "start = '{start}'\ngoal = '{goal}'\n[pieces]\nW.moves = '{white}'\nB.moves = \
             '{black}'\n{third}"
        );
        let puzzle: Puzzle = text.parse().unwrap();
        let options = SolveOptions { method: Method::Bfs, count: true, ..SolveOptions::default() };
        let tuning =
            Tuning { timetable_least_concurrency: 1, deepening_positions: 5000, ..Tuning::USUAL };
        if let Outcome::Optimal { solution, count: Some(Ok(count)) } =
            solve(&puzzle, &options).unwrap()
            && let Some(model) = tuned_model(&puzzle, &tuning).filter(|_| solution.length() > 0)
        {
            finished.extend(run_alone(
                &text,
                &puzzle,
                &model,
                Some(solution.length()),
                Some(&count.to_string()),
            ));
        }
    }
    assert!(finished.iter().counts()[&"timetables"] > 30);
}

#[test]
fn bit_arrays_count_alike_with_portable_instructions() {
    let budget = one_thread();
    let mut rng = Rng::with_seed(12);
    let mut checked = 0;
    for (text, puzzle, plain) in cases(12, 300) {
        let model = Model::new(&puzzle.setup, None, &Tuning::random(&mut rng), &budget).unwrap();
        let Some(positions) = Ranking::size(&model).filter(|&positions| positions < 100_000) else {
            continue;
        };
        let ranking = Ranking::new(&model, positions, &budget).unwrap();
        let mut search = BitSearch::new(ranking, &budget, Cpu::portable()).unwrap();
        let mut depths = Vec::new();
        while search.frontier > 0 {
            depths.push(search.frontier);
            search.advance().unwrap();
        }
        assert_eq!(depths, plain.census(), "{text}");
        checked += 1;
    }
    assert!(checked > 100, "{checked}");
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
                &SolveOptions { method, count: true, ..SolveOptions::default() },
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
