//! Short proofs that a puzzle has no solution, of the two kinds that the referee can check.
//!
//! An *army* is a set of pieces that the search does not tell apart. An *abstraction* is a smaller
//! puzzle, in which squares are merged into regions that only count their pieces. A *sort* is one
//! army, or several that an abstraction treats as one. The *referee* is the separate program that
//! checks certificates.

use foldhash::HashSet;
use itertools::Itertools;

use crate::board::Adjacency;
use crate::limits::{Budget, Stop};
use crate::search::bound::{GraphEdge, KeptEdges};
use crate::search::explain::space::{StateSpace, usable_edges};
use crate::search::model::{ArmyId, Model};

/// A small abstraction has at most the tuning's `argument_positions` divided by this.
const SMALL_DIVISOR: usize = 20;
/// All small abstractions together may take `argument_positions` times this much work.
const WORK_FACTOR: usize = 30;

/// Looks for a small abstraction whose goal cannot be reached. The puzzle's goal then cannot be
/// reached either.
///
/// What keeps the pieces from their targets is usually a single corridor. So this keeps only the
/// edges around one square, and tries every square with an ever greater radius. It also tries
/// telling just one army apart from all others. Its last resort is the whole puzzle.
pub(super) fn unsolvable_abstraction(
    model: &Model,
    budget: &Budget,
) -> Result<Option<StateSpace>, Stop> {
    let (edges, graph) = (usable_edges(model), model.joint_graph());
    let armies = model.armies.len();
    // A sorting gives each army its sort.
    let all_apart = (0..armies).collect_vec();
    let one_apart = |one: usize| (0..armies).map(|army| usize::from(army == one)).collect_vec();
    let mut sortings = vec![all_apart.clone()];
    if armies > 2 {
        sortings.extend((0..armies).map(one_apart));
    }
    let large = model.tuning.argument_positions;
    let small = large / SMALL_DIVISOR;
    let mut work = 0;
    let build = |kept: &[GraphEdge], sort_of: &[usize], max_positions: usize, work: &mut usize| {
        let kept = KeptEdges { edges: kept.to_vec(), sort_of: sort_of.to_vec() };
        let space = StateSpace::new(model, kept, max_positions, budget)?;
        *work += edges.len() + space.as_ref().map_or(max_positions, StateSpace::position_count);
        Ok::<_, Stop>(space)
    };
    let is_unsolvable = |space: &StateSpace| !space.has_goal();

    // The two extremes come first: no edge is kept, or every edge is.
    for kept in [&[][..], &edges] {
        if let Some(space) = build(kept, &all_apart, small, &mut work)?.filter(is_unsolvable) {
            return Ok(Some(space));
        }
    }
    // Each pair of a centre and a sorting stays open until its abstraction grows too large.
    let mut open = model.square_ids().cartesian_product(&sortings).collect_vec();
    let mut tried = HashSet::default();
    let mut radius = 0;
    while !open.is_empty() && radius < model.squares.len() {
        for (centre, sort_of) in std::mem::take(&mut open) {
            if work > WORK_FACTOR * large {
                break;
            }
            let distances = graph.distances([centre]);
            let is_near = |&(a, b): &GraphEdge| distances[a].min(distances[b]) as usize <= radius;
            let kept = edges.iter().copied().filter(is_near).collect_vec();
            work += edges.len();
            if !tried.insert((kept.clone(), sort_of)) {
                open.push((centre, sort_of));
                continue;
            }
            match build(&kept, sort_of, small, &mut work)? {
                Some(space) if is_unsolvable(&space) => return Ok(Some(space)),
                Some(_) => open.push((centre, sort_of)),
                None => {}
            }
        }
        radius += 1;
    }
    Ok(build(&edges, &all_apart, 2 * large, &mut work)?.filter(is_unsolvable))
}

/// Whether the parity argument of the 15 puzzle shows that there is no solution.
///
/// It needs a bipartite graph, exactly one empty square, and pieces that all differ. Squares with
/// no edge are left out. Each move exchanges the empty square with a piece, and takes the empty
/// square to the other side of the graph. So the permutation from the start to the goal must be odd
/// if the empty square changes sides, and even if it does not.
pub(super) fn has_wrong_parity(model: &Model) -> bool {
    let graph = Adjacency::from_edges(model.squares.len(), usable_edges(model));
    let (Some(goal), Some(sides)) = (&model.goal, graph.sides()) else { return false };
    let squares = graph.nodes().filter(|&square| graph.degree(square) > 0).collect_vec();
    let [start, goal] = [&model.start, goal].map(|end| {
        let contents = end.contents(graph.len());
        squares.iter().map(|&square| contents[square]).collect_vec()
    });
    let empty_side = |contents: &[Option<ArmyId>]| {
        Some(sides[squares[contents.iter().position(Option::is_none)?]])
    };
    let has_odd_inversions = |contents: &[Option<ArmyId>]| {
        contents.iter().array_combinations().filter(|[a, b]| a > b).count() % 2 == 1
    };
    let applies = start.iter().all_unique()
        && start.iter().sorted_unstable().eq(goal.iter().sorted_unstable())
        && empty_side(&start).is_some();
    if !applies {
        return false;
    }
    let is_odd_permutation = has_odd_inversions(&start) != has_odd_inversions(&goal);
    let changes_sides = empty_side(&start) != empty_side(&goal);
    is_odd_permutation != changes_sides
}
