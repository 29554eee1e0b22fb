//! Tests of the local search. It never finishes, so each test stops it after a fixed number of
//! candidates. With one thread and no clock, it then does the same work on every machine.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::local;
use super::size_search::SizeSearch;
use crate::design::candidates::{CandidateStore, Candidates};
use crate::design::job::DesignJob;
use crate::design::shapes::is_contiguous;
use crate::design::{Design, DesignGoal, DesignOptions, levels};
use crate::limits::{Budget, Limits, Stop};
use crate::puzzle::{Puzzle, Solution};
use crate::search::{SolveOptions, solve};

/// The puzzles or levels that a local search gives once it has tried `effort` candidates.
fn search_locally(board: &str, options: &DesignOptions, effort: usize) -> Vec<Design> {
    let job = DesignJob::new(&board.parse().unwrap(), options).unwrap();
    let has_done_enough = Arc::new(AtomicBool::new(false));
    let limits = Limits::default().threads(1).interrupt(has_done_enough.clone());
    let limits = limits
        .on_progress(move |progress| has_done_enough.store(progress.visited >= effort, Relaxed));
    let budget = Budget::new(&limits);
    let candidates = Candidates::new(&job, &budget).unwrap();
    let size = options.squares.unwrap_or(job.space.board.square_count());
    let search = SizeSearch { job: &job, candidates: &candidates, size, size_count: 1, budget };
    assert_eq!(local::run(&search), Stop::Interrupt);

    let designs = match candidates.store {
        CandidateStore::Longest(top) => top.into_designs(&job.template),
        CandidateStore::ForLevels(sample) => {
            let ample = Budget::new(&Limits::default().timeout(Duration::from_hours(1)));
            levels::make_pack(&job, sample, ample).levels
        }
    };
    job.internal_error.into_result().unwrap();
    designs
}

fn assert_lengths_are_true(designs: &[Design]) {
    for design in designs {
        let puzzle = Puzzle::new(&design.to_spec()).unwrap();
        let outcome = solve(&puzzle, &SolveOptions::default()).unwrap();
        assert_eq!(outcome.solution().map(Solution::length), Some(design.length), "{design:?}");
    }
}

#[test]
fn moving_pieces_climbs_to_the_longest_swap_of_a_small_board() {
    let designs = search_locally("3x4", &DesignOptions::new(2, 2), 500);
    assert_eq!((designs.len(), designs[0].length), (5, 20));
    assert_lengths_are_true(&designs);
}

#[test]
fn sweeping_random_shapes_gives_true_lengths_on_shapes_of_the_right_size() {
    let options = DesignOptions { squares: Some(11), ..DesignOptions::new(2, 2) };
    let designs = search_locally("8x8", &options, 10_000);
    assert_eq!(designs.len(), 5);
    assert!(designs.iter().all(|design| design.to_spec().board.square_count() == 11));
    assert_lengths_are_true(&designs);
}

#[test]
fn levels_for_a_hero_have_its_target_and_contiguous_shapes_of_the_right_size() {
    let options = DesignOptions {
        goal: DesignGoal::Hero(Some("e5".parse().unwrap())),
        squares: Some(10),
        contiguous: true,
        levels: Some(6),
        ..DesignOptions::new(1, 2)
    };
    let pack = search_locally("6x6", &options, 300);
    assert_eq!(pack.len(), 6);
    for spec in pack.iter().map(Design::to_spec) {
        let squares: Vec<_> = spec.board.squares().collect();
        assert!(squares.len() == 10 && is_contiguous(&squares), "{squares:?}");
        assert_eq!(spec.description.as_deref(), Some("Bring the white knight H to e5."));
    }
    assert_lengths_are_true(&pack);
}
