//! Tests each engine on its own, so that no other can answer in its place.
//!
//! `cases(seed, count)` draws that many random puzzles, each with its *oracle*: the answers of a
//! plain breadth-first search. A puzzle file with no `goal` asks for the colours to be swapped.

use fastrand::Rng;
use itertools::Itertools;

use super::random::{cases, diagram, labelled_cases, narrow_cases, rounds};
use super::support::{
    model_for_engines, nothing_known, one_thread, replayed_length, run_for_turns,
};
use crate::limits::Stop;
use crate::puzzle::Puzzle;
use crate::search::engine::{Finding, Known, NewEngine, Question, Started, Task};
use crate::search::engines::{
    AbstractionBound, AssignmentBound, Beam, Bidirectional, BitArrays, BreadthFirst, Construction,
    DecisionDiagrams, GroupBound, IterativeDeepening, Novelty, Shortening, Timetables,
};
use crate::search::model::{Key, Model, Property, with_key};
use crate::search::solve::{Portfolio, Role, RosterEntry};
use crate::search::tuning::Tuning;

/// An engine that can settle a puzzle, together with the lower-bound engines that steer it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Prover {
    BreadthFirst,
    BitArrays,
    DecisionDiagrams,
    Bidirectional,
    BidirectionalWithAbstractions,
    BidirectionalWithGroups,
    IterativeDeepening,
    Timetables,
}

/// What a prover has established.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Proved {
    Shortest { length: usize, count: Option<String> },
    Impossible,
}

impl Prover {
    const ALL: [Self; 8] = [
        Self::BreadthFirst,
        Self::BitArrays,
        Self::DecisionDiagrams,
        Self::Bidirectional,
        Self::BidirectionalWithAbstractions,
        Self::BidirectionalWithGroups,
        Self::IterativeDeepening,
        Self::Timetables,
    ];

    fn roster<'a, K: Key>(self) -> Vec<RosterEntry<'a>> {
        let engines: &[fn(Task<'a>) -> Started<'a>] = match self {
            Self::BreadthFirst => &[BreadthFirst::<K>::start],
            Self::BitArrays => &[BitArrays::start],
            // One is for puzzles with up to two armies, and the other for three or four.
            Self::DecisionDiagrams => &[DecisionDiagrams::<3>::start, DecisionDiagrams::<5>::start],
            Self::Bidirectional => &[AssignmentBound::start, Bidirectional::<K>::start],
            Self::BidirectionalWithAbstractions => {
                &[AssignmentBound::start, AbstractionBound::start, Bidirectional::<K>::start]
            }
            Self::BidirectionalWithGroups => {
                &[AssignmentBound::start, GroupBound::start, Bidirectional::<K>::start]
            }
            Self::IterativeDeepening => &[AssignmentBound::start, IterativeDeepening::<K>::start],
            Self::Timetables => &[AssignmentBound::start, Timetables::start],
        };
        engines.iter().map(|&start| RosterEntry { role: Role::Helper, start }).collect()
    }

    /// Under the `plays` metric nothing can count, because a piece can wander for free.
    fn can_count(self, model: &Model) -> bool {
        !model.properties.chains_moves
            && ![Self::IterativeDeepening, Self::Timetables].contains(&self)
    }

    /// Returns what it proves, or else the lower bound at which it gives up.
    fn run(self, puzzle: &Puzzle, model: &Model) -> Result<Proved, usize> {
        let budget = one_thread();
        let question = if self.can_count(model) { Question::Count } else { Question::Shortest };
        let mut portfolio =
            Portfolio::new(Task { model, budget: &budget, question }, nothing_known());
        match portfolio.run(with_key!(model, K => self.roster::<K>())) {
            Ok(Finding::Shortest { moves, count, .. }) => {
                let length = replayed_length(puzzle, &moves);
                assert!(portfolio.known.lower_bound <= length);
                Ok(Proved::Shortest {
                    length,
                    count: count.map(|count| count.unwrap().to_string()),
                })
            }
            Ok(Finding::Impossible(_)) => Ok(Proved::Impossible),
            Err(stop) => {
                assert!([Stop::Size, Stop::Memory].contains(&stop), "{stop:?}");
                Err(portfolio.known.lower_bound)
            }
        }
    }
}

/// Holds each prover to the `truth`, and returns those that found a shortest solution.
fn check_each_prover(text: &str, puzzle: &Puzzle, model: &Model, truth: &Proved) -> Vec<Prover> {
    let mut successful = Vec::new();
    for prover in Prover::ALL {
        let context = format!("{prover:?} {:?}\n{text}", model.tuning);
        match (prover.run(puzzle, model), truth) {
            (Ok(proved), Proved::Shortest { length, count }) => {
                let count = count.clone().filter(|_| prover.can_count(model));
                assert_eq!(proved, Proved::Shortest { length: *length, count }, "{context}");
                successful.push(prover);
            }
            (Ok(proved), Proved::Impossible) => assert_eq!(proved, *truth, "{context}"),
            (Err(bound), Proved::Shortest { length, .. }) => assert!(bound <= *length, "{context}"),
            (Err(_), Proved::Impossible) => {}
        }
    }
    successful
}

#[test]
fn each_prover_alone_agrees_with_plain_search() {
    let mut rng = Rng::with_seed(2);
    let mut successful = Vec::new();
    for (text, puzzle, oracle) in cases(2, 600)
        .chain(labelled_cases(2, 100))
        .filter(|(.., oracle)| oracle.length() != Some(0))
    {
        // Where there is no solution, iterative deepening goes through hundreds of lengths, and
        // clears its table for each.
        let mut tuning = Tuning { deepening_positions: 20_000, ..Tuning::random(&mut rng) };
        tuning.deepening_table = tuning.deepening_table.min(1 << 14);
        let Some(model) = model_for_engines(&puzzle, &tuning) else { continue };
        let truth = oracle.length().map_or(Proved::Impossible, |length| {
            let count = (!model.properties.chains_moves).then(|| oracle.count());
            Proved::Shortest { length, count }
        });
        successful.extend(check_each_prover(&text, &puzzle, &model, &truth));
    }
    let solved = successful.into_iter().counts();
    assert!(Prover::ALL.iter().all(|prover| solved[prover] > 20), "{solved:?}");
}

/// Two or three armies that may move differently, on a small and crowded board. They are shuffled
/// once for the start and again for the goal.
fn mixed_armies(rng: &mut Rng) -> String {
    let contents = [
        "WWWWBBBB....",
        "WWWBBB.....#",
        "WWBBXX......",
        "WWWWWBBBBB..",
        "WWWBBB.#",
        "WWBBXX.#",
        "WWWBBBX.",
        "WWWWWBBBBB....##",
    ];
    let mut cells = rng.choice(contents).unwrap().chars().collect_vec();
    let squares = cells.iter().positions(|&cell| cell != '#').collect_vec();
    let [start, goal] = [(); 2].map(|()| {
        for _ in 0..30 {
            cells.swap(*rng.choice(&squares).unwrap(), *rng.choice(&squares).unwrap());
        }
        diagram(&cells, 4)
    });
    let [white, black] = [(); 2].map(|()| rng.choice(["knight", "king", "wazir"]).unwrap());
    let third = if start.contains('X') { "X.moves = 'king'" } else { "" };
    let pieces = format!("W.moves = '{white}'\nB.moves = '{black}'\n{third}");
    format!("start = '{start}'\ngoal = '{goal}'\n[pieces]\n{pieces}")
}

#[test]
fn each_prover_agrees_with_breadth_first_search_on_crowded_boards_of_mixed_armies() {
    let mut rng = Rng::with_seed(11);
    let tuning =
        Tuning { timetable_least_concurrency: 1, deepening_positions: 5000, ..Tuning::USUAL };
    let mut successful = Vec::new();
    for _ in 0..rounds(120) {
        let text = mixed_armies(&mut rng);
        let puzzle: Puzzle = text.parse().unwrap();
        let model = model_for_engines(&puzzle, &tuning);
        let Some(model) = model.filter(|model| !model.is_goal(&model.start)) else { continue };
        let truth = Prover::BreadthFirst.run(&puzzle, &model).expect(&text);
        if truth != Proved::Impossible {
            successful.extend(check_each_prover(&text, &puzzle, &model, &truth));
        }
    }
    assert!(successful.iter().counts()[&Prover::Timetables] > 30);
}

/// A swap of 14 or 16 knights on 18 squares. If it `is_symmetric`, a half turn exchanges the
/// colours.
fn crowded_swap(rng: &mut Rng, is_symmetric: bool) -> String {
    let mut cells =
        if is_symmetric { "WWWWWBBB.#" } else { "WWWWWWWBBBBBBB....##" }.chars().collect_vec();
    rng.shuffle(&mut cells);
    if is_symmetric {
        let other_colour = |&cell: &char| match cell {
            'W' => 'B',
            'B' => 'W',
            _ => cell,
        };
        cells.extend(cells.iter().rev().map(other_colour).collect_vec());
    }
    format!("start = '{}'", diagram(&cells, 4))
}

#[test]
fn bidirectional_search_agrees_with_bit_arrays_on_boards_too_large_for_plain_search() {
    let (mut rng, mut solved) = (Rng::with_seed(9), 0);
    for round in 0..rounds(30) {
        let text = crowded_swap(&mut rng, round % 2 == 0);
        let puzzle = text.parse().unwrap();
        let Some(model) = model_for_engines(&puzzle, &Tuning::USUAL) else { continue };
        let by_bit_arrays = Prover::BitArrays.run(&puzzle, &model).expect(&text);
        // Each of the two gets both symmetric and asymmetric boards, which alternate.
        let guided = [Prover::Bidirectional, Prover::BidirectionalWithAbstractions];
        assert_eq!(
            guided[round / 2 % 2].run(&puzzle, &model).as_ref(),
            Ok(&by_bit_arrays),
            "{text}"
        );
        solved += usize::from(by_bit_arrays != Proved::Impossible);
    }
    assert!(solved > 15, "{solved}");
}

#[test]
fn a_large_narrow_board_is_proved_and_counted_alike_by_diagrams_and_by_bidirectional_search() {
    let text = "start = '#WW.#.B/#B..##W/#B##BB./#W#####/..##W#./B#####./##.#W##'";
    let puzzle = text.parse().unwrap();
    let model = model_for_engines(&puzzle, &Tuning::USUAL).unwrap();
    let by_diagrams = Prover::DecisionDiagrams.run(&puzzle, &model);
    assert!(matches!(by_diagrams, Ok(Proved::Shortest { count: Some(_), .. })));
    assert_eq!(Prover::BidirectionalWithAbstractions.run(&puzzle, &model), by_diagrams);
}

#[test]
fn built_solutions_are_legal_and_shortening_keeps_them_so() {
    let (budget, mut rng) = (one_thread(), Rng::with_seed(3));
    let (mut built, mut shortened) = (0, 0);
    for (text, puzzle, oracle) in narrow_cases(3, 600).chain(cases(14, 200)) {
        // With less work for the zones, a goal with open squares may rightly stay undecided.
        let tuning = Tuning { zone_work: Tuning::USUAL.zone_work, ..Tuning::random(&mut rng) };
        let Some(model) = model_for_engines(&puzzle, &tuning) else { continue };
        let Some(shortest) = oracle.length().filter(|&length| length > 0) else { continue };
        let task = Task { model: &model, budget: &budget, question: Question::AnySolution };
        let mut known = nothing_known();
        let length = |known: &Known| {
            known.best.as_ref().map(|steps| replayed_length(&puzzle, &model.spelled_out(steps)))
        };
        run_for_turns(&model, Construction::start(task), &mut known, 1);
        let must_succeed =
            model.has(&[Property::PebbleMoves, Property::OccupancyDecides, Property::SharedGraph]);
        let Some(first) = length(&known) else {
            assert!(!must_succeed, "{text}");
            continue;
        };
        run_for_turns(&model, Shortening::start(task), &mut known, 3);
        assert!((shortest..=first).contains(&length(&known).unwrap()), "{text}");
        built += 1;
        shortened += usize::from(length(&known) < Some(first));
    }
    assert!(built > 200 && shortened > 10, "{built} {shortened}");
}

#[test]
fn search_by_novelty_finds_a_solution_just_where_there_is_one() {
    let (budget, mut rng, mut found) = (one_thread(), Rng::with_seed(4), 0);
    for (text, puzzle, oracle) in narrow_cases(4, 200).chain(cases(15, 200)) {
        let tuning = Tuning { most_idle_steps: usize::MAX, ..Tuning::random(&mut rng) };
        let Some(model) = model_for_engines(&puzzle, &tuning) else { continue };
        let task = Task { model: &model, budget: &budget, question: Question::AnySolution };
        let mut known = nothing_known();
        run_for_turns(&model, AssignmentBound::start(task), &mut known, 1);
        // Search by novelty steers by the assignment bound, which some rules do not allow.
        if known.guide.is_none() {
            continue;
        }
        run_for_turns(
            &model,
            with_key!(model, K => Novelty::<K>::start(task)),
            &mut known,
            usize::MAX,
        );
        let length = known.best.map(|steps| replayed_length(&puzzle, &model.spelled_out(&steps)));
        assert!(
            length.is_some() == oracle.length().is_some() && length >= oracle.length(),
            "{text}"
        );
        found += usize::from(length.is_some());
    }
    assert!(found > 100, "{found}");
}

#[test]
fn a_beam_finds_legal_solutions() {
    let (budget, mut rng) = (one_thread(), Rng::with_seed(8));
    let (mut solvable, mut found) = (0, 0);
    for (text, puzzle, oracle) in cases(18, 200) {
        let Some(shortest) = oracle.length().filter(|&length| length > 0) else { continue };
        let model = model_for_engines(&puzzle, &Tuning::random(&mut rng)).expect(&text);
        let task = Task { model: &model, budget: &budget, question: Question::Shortest };
        let mut known = nothing_known();
        run_for_turns(&model, AssignmentBound::start(task), &mut known, 1);
        run_for_turns(&model, with_key!(model, K => Beam::<K>::start(task)), &mut known, 12);
        solvable += 1;
        if let Some(steps) = known.best {
            assert!(replayed_length(&puzzle, &model.spelled_out(&steps)) >= shortest, "{text}");
            found += 1;
        }
    }
    assert!(10 * found > 8 * solvable && found > 50, "{found} of {solvable}");
}
