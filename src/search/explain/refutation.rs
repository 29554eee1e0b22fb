//! A small abstraction whose goal cannot be reached, so that the puzzle's cannot either.
//!
//! What keeps pieces apart is mostly one corridor. So it keeps the edges around each square in
//! turn, ever farther out, and tells apart as few sorts of piece as it can.

use foldhash::HashSet;
use itertools::Itertools;

use super::space::{Edge, Space, edges};
use crate::board::Adjacency;
use crate::limits::{Budget, Stop};
use crate::search::model::{ArmyId, Model};

/// Small spaces are tried first: with one in so many of the positions allowed,
const SMALL_ONE_IN: usize = 20;
/// until their work is this many times those.
const TRIES: usize = 30;

pub(super) fn refutation(model: &Model, budget: &Budget) -> Result<Option<Space>, Stop> {
    let (all, graph) = (edges(model), model.joint_graph());
    let armies = model.armies.len();
    let alone = |hero: usize| (0..armies).map(|army| usize::from(army == hero)).collect_vec();
    let sortings = [(0..armies).collect()]
        .into_iter()
        .chain((0..armies).filter(|_| armies > 2).map(alone))
        .collect_vec();
    let large = model.tuning.argument_positions;
    let mut work = 0;
    let attempt = |kept: &[Edge], sort_of: &[usize], most: usize, work: &mut usize| {
        let space = Space::new(model, kept.to_vec(), sort_of.to_vec(), most, budget)?;
        *work += all.len() + space.as_ref().map_or(most, Space::positions);
        Ok::<_, Stop>(space)
    };
    let refutes = |space: &Space| !space.has_goal();
    for kept in [&[][..], &all] {
        if let Some(space) =
            attempt(kept, &sortings[0], large / SMALL_ONE_IN, &mut work)?.filter(refutes)
        {
            return Ok(Some(space));
        }
    }
    // Each centre and sorting is tried until its space grows too large.
    let mut open = model.square_ids().cartesian_product(&sortings).collect_vec();
    let mut tried = HashSet::default();
    let mut radius = 0;
    while !open.is_empty() && radius < model.squares.len() {
        for (centre, sort_of) in std::mem::take(&mut open) {
            if work > TRIES * large {
                break;
            }
            let distances = graph.distances([centre]);
            let is_near = |&(a, b): &Edge| distances[a].min(distances[b]) as usize <= radius;
            let kept = all.iter().copied().filter(is_near).collect_vec();
            work += all.len();
            if !tried.insert((kept.clone(), sort_of)) {
                open.push((centre, sort_of));
                continue;
            }
            match attempt(&kept, sort_of, large / SMALL_ONE_IN, &mut work)? {
                Some(space) if refutes(&space) => return Ok(Some(space)),
                Some(_) => open.push((centre, sort_of)),
                None => {}
            }
        }
        radius += 1;
    }
    Ok(attempt(&all, &sortings[0], 2 * large, &mut work)?.filter(refutes))
}

/// Whether one empty square must go an odd way while the pieces, which all differ, are exchanged an
/// even number of times, or the reverse. Squares with no move are left out.
pub(super) fn has_wrong_parity(model: &Model) -> bool {
    let graph = Adjacency::from_edges(model.squares.len(), edges(model));
    let (Some(goal), Some(sides)) = (&model.goal, graph.sides()) else { return false };
    let squares = graph.nodes().filter(|&square| graph.degree(square) > 0).collect_vec();
    let [start, goal] = [&model.start, goal].map(|end| {
        let contents = end.contents(graph.len());
        squares.iter().map(|&square| contents[square]).collect_vec()
    });
    let gap_side = |contents: &[Option<ArmyId>]| {
        Some(sides[squares[contents.iter().position(Option::is_none)?]])
    };
    let is_odd = |contents: &[Option<ArmyId>]| {
        contents.iter().array_combinations().filter(|[a, b]| a > b).count() % 2 == 1
    };
    start.iter().all_unique()
        && start.iter().sorted().eq(goal.iter().sorted())
        && gap_side(&start).is_some()
        && (is_odd(&start) != is_odd(&goal)) != (gap_side(&start) != gap_side(&goal))
}
