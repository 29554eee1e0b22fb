//! The census, the farthest positions and the diameter, by each method of counting.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::oracle::Oracle;
use super::random::{cases, narrow_cases};
use super::support::one_thread;
use crate::limits::Stop;
use crate::puzzle::Puzzle;
use crate::search::SurveyOptions;
use crate::search::census::{DepthCounts, survey_with};
use crate::search::engines::bit_arrays::{BitSearch, Cpu, Ranking};
use crate::search::model::Model;
use crate::search::tuning::Tuning;

/// The diagrams of all positions at the greatest depth.
fn deepest(puzzle: &Puzzle, oracle: &Oracle) -> BTreeSet<String> {
    let greatest = oracle.census().len() - 1;
    let deepest = oracle.positions().filter(|&(_, depth)| depth == greatest);
    deepest.map(|(pieces, _)| puzzle.setup.diagram(pieces)).collect()
}

#[test]
fn the_census_the_farthest_and_the_diameter_agree_with_plain_search() {
    let (mut rng, mut exact, mut bounded) = (Rng::with_seed(16), 0, 0);
    for (text, puzzle, oracle) in cases(16, 300) {
        let options = SurveyOptions { farthest: true, diameter: true, ..SurveyOptions::default() };
        let census = survey_with(&puzzle.setup, &options, &Tuning::random(&mut rng)).unwrap();
        assert_eq!(census.depths, oracle.census(), "{text}");
        let deepest = deepest(&puzzle, &oracle);
        let farthest: BTreeSet<_> = census.farthest.unwrap().into_iter().collect();
        assert!(farthest.is_subset(&deepest) && farthest.len() == deepest.len().min(100), "{text}");

        // Where either colour may begin, the oracle's start is a state that the search does not
        // have.
        let has_open_turn = puzzle.setup.rules.alternate() && puzzle.setup.rules.first.is_none();
        if oracle.states.len() <= 1500 && !has_open_turn {
            let (found, diameter) = (census.diameter.unwrap(), oracle.diameter());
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

#[test]
fn bit_arrays_count_alike_with_portable_instructions() {
    let budget = one_thread();
    let mut rng = Rng::with_seed(12);
    let mut checked = 0;
    for (text, puzzle, oracle) in cases(12, 300) {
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
        assert_eq!(depths, oracle.census(), "{text}");
        checked += 1;
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn diagrams_count_each_depth_as_plain_search_does() {
    let (budget, mut rng, mut counted) = (one_thread(), Rng::with_seed(5), 0);
    for (text, puzzle, oracle) in narrow_cases(5, 300) {
        let model = Model::new(&puzzle.setup, None, &Tuning::random(&mut rng), &budget).unwrap();
        let mut counts = DepthCounts::new(&budget, usize::MAX);
        if !counts.by_diagrams(&model).unwrap() {
            continue;
        }
        assert_eq!(counts.depths, oracle.census(), "{text}");
        if counts.depths.len() > 1 {
            let diagram =
                |placement| puzzle.setup.diagram(&model.occupancy(&puzzle.setup, placement));
            let mut farthest: Vec<_> = counts.farthest.iter().map(diagram).collect();
            farthest.sort_unstable();
            assert_eq!(farthest, Vec::from_iter(deepest(&puzzle, &oracle)), "{text}");
        }
        counted += 1;
    }
    assert!(counted > 100, "{counted}");
}
