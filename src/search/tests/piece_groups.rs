//! The bound from groups of pieces, beside plain searches of the same smaller puzzles.

use fastrand::Rng;
use itertools::Itertools;
use pathfinding::directed::dijkstra::dijkstra;

use super::random::{diagram, labelled_cases, rounds};
use super::support::{model_for_engines, one_thread};
use crate::board::Node;
use crate::puzzle::{Puzzle, Solution};
use crate::search::bound::{GroupTables, LabelledPieces, Partition};
use crate::search::model::{ArmyId, Direction, Model, Placement, SquareId};
use crate::search::solve::answer_with;
use crate::search::tuning::Tuning;
use crate::search::{Method, SolveOptions};

/// The fewest moves that `group` needs. If the others `stay`, they move for free.
fn plain_length(model: &Model, group: &[usize], others_stay: bool) -> Option<usize> {
    let view = |placement: &Placement| {
        let square = |&piece: &usize| placement.squares(ArmyId::new(piece)).next().unwrap();
        let empty = model.square_ids().find(|&square| !placement.is_occupied(square));
        (group.iter().map(square).collect_vec(), empty.filter(|_| others_stay))
    };
    let joint_graph = model.joint_graph();
    let moves = |(squares, empty): &(Vec<SquareId>, Option<SquareId>)| {
        let mut moves = Vec::new();
        for (index, &from) in squares.iter().enumerate() {
            for to in model.table(ArmyId::new(group[index])).steps.neighbours(from) {
                if !squares.contains(&to) && empty.is_none_or(|empty| empty == to) {
                    let mut next = squares.clone();
                    next[index] = to;
                    moves.push(((next, empty.map(|_| from)), 1));
                }
            }
        }
        let free = empty.iter().flat_map(|&empty| joint_graph.neighbours(empty));
        let free = free.filter(|square| !squares.contains(square));
        moves.extend(free.map(|square| ((squares.clone(), Some(square)), 0)));
        moves
    };
    let goal = view(model.goal.as_ref().unwrap());
    dijkstra(&view(&model.start), moves, |state| *state == goal).map(|(_, length)| length)
}

#[test]
fn climbs_and_tables_give_the_exact_lengths_of_their_groups() {
    let budget = one_thread();
    let (mut with_one_empty, mut with_more) = (0, 0);
    for (text, puzzle, oracle) in labelled_cases(4, 150) {
        let model = oracle.length().and_then(|_| model_for_engines(&puzzle, &Tuning::USUAL));
        let Some(model) = model else { continue };
        let Some(pieces) = LabelledPieces::new(&model, Direction::Forward) else { continue };
        for size in Partition::sizes(&pieces) {
            let (partition, _) = Partition::climbed(&pieces, size, usize::MAX, &budget).unwrap();
            let trimmed = partition.trimmed(&pieces, &budget).unwrap();
            assert!(trimmed.moves() >= partition.moves(), "{text}");
            for group in partition.groups.iter().chain(&trimmed.groups) {
                assert_eq!(Some(group.moves), plain_length(&model, &group.pieces, false), "{text}");
            }
            let others_stay = pieces.has_one_empty_square();
            let lengths = partition.groups.iter();
            let lengths = lengths.map(|group| plain_length(&model, &group.pieces, others_stay));
            let tables = GroupTables::new(&pieces, &partition, &budget).unwrap();
            assert_eq!(Some(tables.estimator().go_to(&model.start)), lengths.sum(), "{text}");
            *(if others_stay { &mut with_one_empty } else { &mut with_more }) += 1;
        }
    }
    assert!(with_one_empty > 30 && with_more > 30, "{with_one_empty} {with_more}");
}

#[test]
fn guided_search_agrees_with_plain_search_on_labelled_puzzles_of_middle_size() {
    let (mut rng, mut methods) = (Rng::with_seed(5), Vec::new());
    // With the usual tuning, most of these puzzles would be solved before any table is built.
    let tuning = Tuning { warm_up: 1.0, group_share: 100.0, ..Tuning::USUAL };
    for round in 0..rounds(24) {
        let (contents, files, moves) = [
            ("ACDEFGHI.", 3, "wazir"),
            ("ACDEFGH.", 8, "0,1+0,2"),
            ("ACDEFG......", 4, "knight"),
            ("ACDEFGH..", 3, "king"),
        ][round % 4];
        let [start, goal] = [(); 2].map(|()| {
            let mut cells = contents.chars().collect_vec();
            rng.shuffle(&mut cells);
            diagram(&cells, files)
        });
        let pieces = "ACDEFGHI".chars().map(|it| format!("{it}.moves = '{moves}'")).join("\n");
        let text = format!("start = '{start}'\ngoal = '{goal}'\n[pieces]\n{pieces}");
        let puzzle: Puzzle = text.parse().unwrap();
        let answers = [(Method::Bfs, 2), (Method::Heuristic, 1), (Method::Heuristic, 2)];
        let answers = answers.map(|(method, threads)| {
            let limits = crate::Limits::default().threads(threads);
            let options = SolveOptions { method, limits, ..SolveOptions::default() };
            answer_with(&puzzle, &options, &tuning).unwrap()
        });
        let lengths = answers.each_ref().map(|it| it.outcome.solution().map(Solution::length));
        assert!(lengths.iter().all_equal() && answers[1] == answers[2], "{text}");
        methods.push(answers[1].proof.method);
    }
    assert!(methods.contains(&"groups of pieces"), "{methods:?}");
}

/// A corridor of 63 squares has one siding, at its end. The tables hold distances up to 255 only.
#[test]
fn distances_too_long_for_a_table_still_give_a_true_bound() {
    let corridor = (0..63).map(|vertex| format!("v{vertex}")).join("-");
    let text = format!(
        "start = 'A=v60 C=v61 D=v62 E=v59'\ngoal = 'A=v62 C=v60 D=v59 E=v61'\n\
         graph.edges = ['{corridor}', 'v3-siding']"
    );
    let model = model_for_engines(&text.parse().unwrap(), &Tuning::USUAL).unwrap();
    let pieces = LabelledPieces::new(&model, Direction::Forward).unwrap();
    let partition = Partition::by_targets(&pieces, 3);
    let [large, single] =
        [0, 1].map(|group| plain_length(&model, &partition.groups[group].pieces, false).unwrap());
    assert!(large > 255, "{large}");
    let tables = GroupTables::new(&pieces, &partition, &one_thread()).unwrap();
    assert_eq!(tables.estimator().go_to(&model.start), 255 + single);
}
