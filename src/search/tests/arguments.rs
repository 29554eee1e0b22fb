//! The arguments of `explain`, with every cap drawn at random.

use fastrand::Rng;
use itertools::Itertools;

use super::random::{cases, labelled_cases, narrow_cases};
use crate::search::explain::explain_with;
use crate::search::tuning::Tuning;
use crate::search::{Argument, ExplainOptions};

#[test]
fn each_row_of_an_argument_holds_for_a_solution_and_no_total_is_too_high() {
    let (mut rng, mut kinds) = (Rng::with_seed(1), Vec::new());
    for (text, puzzle, oracle) in
        narrow_cases(6, 400).chain(cases(17, 200)).chain(labelled_cases(3, 150))
    {
        let explanation =
            explain_with(&puzzle, &ExplainOptions::default(), &Tuning::random(&mut rng))
                .expect(&text);
        assert!(explanation.covered <= oracle.length(), "{text}");
        assert!(!explanation.argument().is_empty(), "{text}");
        let Some(solution) = explanation.answer.outcome.solution() else { continue };
        match &explanation.argument {
            Argument::Crossings { groups, positions, .. } => {
                for group in groups {
                    let crosses = |ends: [_; 2]| {
                        group.edges.iter().any(|edge| edge.iter().all(|end| ends.contains(end)))
                    };
                    let times = solution
                        .moves()
                        .iter()
                        .filter(|step| crosses([step.from, step.to]))
                        .count();
                    assert!(times >= group.times, "{text}");
                }
                assert!(groups.iter().flat_map(|group| &group.edges).all_unique(), "{text}");
                kinds.push(if positions.is_some() { "whole" } else { "split" });
            }
            Argument::Distances { total, routes } => {
                assert_eq!(
                    routes.iter().map(|route| route.squares.len() - 1).sum::<usize>(),
                    *total,
                    "{text}"
                );
                for route in routes {
                    let kind = puzzle.setup.start[&route.squares[0]];
                    let reach =
                        |from| puzzle.setup.board.reach(route.piece.movement, from, |_| false);
                    assert!(
                        route.squares.windows(2).all(|hop| reach(hop[0]).contains(&hop[1])),
                        "{text}"
                    );
                    assert!(
                        puzzle.goal.accepts(route.squares[route.squares.len() - 1], Some(kind)),
                        "{text}"
                    );
                }
                kinds.push("distances");
            }
            Argument::Groups { total, groups, .. } => {
                for group in groups {
                    let mut squares = group.squares.clone();
                    let mut moves = 0;
                    for step in solution.moves() {
                        if let Some(square) = squares.iter_mut().find(|at| **at == step.from) {
                            *square = step.to;
                            moves += 1;
                        }
                    }
                    assert!(moves >= group.moves, "{text}");
                }
                assert!(groups.iter().flat_map(|group| &group.squares).all_unique(), "{text}");
                assert_eq!(groups.iter().map(|group| group.moves).sum::<usize>(), *total, "{text}");
                kinds.push("groups");
            }
            _ => kinds.push("misplaced"),
        }
    }
    let kinds = kinds.into_iter().counts();
    assert!(kinds.len() == 5 && kinds.values().all(|&count| count >= 3), "{kinds:?}");
}
