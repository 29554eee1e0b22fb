//! Tries every placement of a plain swap on every shape, hundreds at a time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::drawing::{Candidate, Drawing};
use super::finds::Keeper;
use super::lanes::{self, BYTES_PER_STATE, LANES, SwapRating};
use super::search::{Reach, Search};
use super::shapes::renamed;
use super::states::{Armies, States};
use crate::limits::Stop;
use crate::number::{float, ones};
use crate::puzzle::Puzzle;

/// Rough costs, which only decide between a sweep and a local search.
const SECONDS_PER_LANE_STEP: f64 = 4e-9;
const SECONDS_PER_STEP_LISTED: f64 = 1e-8;
/// Graphs with fewer positions than this are swept side by side, and larger ones by all threads.
const FEW_POSITIONS: usize = 200_000;

/// A move graph, and each shape that has it, with the square of each of its nodes.
pub(super) struct Family {
    pub graph: Vec<u64>,
    pub shapes: Vec<(u64, Vec<usize>)>,
}

pub(super) fn seconds_per_graph(search: &Search<'_>) -> f64 {
    let positions = search.cast.positions(search.size);
    let steps = float(positions) * float(States::degree(search.size, search.cast));
    steps * (SECONDS_PER_STEP_LISTED + SECONDS_PER_LANE_STEP * float(positions.div_ceil(2 * LANES)))
}

pub(super) fn run(search: &Search<'_>) -> Result<Reach, Stop> {
    let Search { arena, options, budget, .. } = search;
    let (shard, shards) = (options.shard.0 - 1, options.shard.1);
    let patience = search.patience();
    let symmetries = if arena.chooses { 1 } else { arena.board.symmetries().len() };
    let per_graph = seconds_per_graph(search) / float(symmetries);
    let Some(shapes) = (if per_graph > patience { None } else { search.shapes()? }) else {
        return Ok(Reach::OutOfReach);
    };
    let _lease = budget.lease(shapes.len() * (200 + 16 * search.size))?;
    let mut families = BTreeMap::<Vec<u64>, Vec<_>>::new();
    for shape in shapes {
        budget.check()?;
        let (order, graph) = arena.graph_of(shape);
        families.entry(graph).or_default().push((shape, order));
    }
    if per_graph * float(families.len()) > patience {
        return Ok(Reach::OutOfReach);
    }
    // Shards take whole graphs if there are enough to go round, and otherwise shares of each.
    let by_graph = families.len() >= 8 * shards;
    let families = families.into_iter().enumerate();
    let own = families.filter(|(index, _)| !by_graph || index % shards == shard);
    let own = own.map(|(_, (graph, mut shapes))| {
        if options.levels.is_some() {
            // Its shapes all pose the same puzzles, so the best-looking one will do.
            let looks = |(shape, _): &(u64, _)| search.ticket(*shape, 0, shape);
            shapes = shapes.into_iter().min_by_key(looks).into_iter().collect();
        }
        Family { graph, shapes }
    });
    let portion = if by_graph { (0, 1) } else { (shard, shards) };
    let sweep = |family: Family| sweep_family(search, &family, portion).map(drop);
    if search.cast.positions(search.size) < FEW_POSITIONS {
        budget.each(own.collect(), sweep)?;
    } else {
        own.into_iter().try_for_each(sweep)?;
    }
    Ok(Reach::Swept)
}

/// The sweep of one graph.
struct Sweep<'a> {
    search: &'a Search<'a>,
    family: &'a Family,
    states: States,
    /// The symmetries of the first shape that keep its graph, as new names for the nodes. They make
    /// placements alike, so one of each kind will do.
    symmetries: Vec<Vec<usize>>,
}

/// Rates one share of the placements on a graph. Returns the greatest length among them, wanted or
/// not.
pub(super) fn sweep_family(
    search: &Search<'_>,
    family: &Family,
    (part, parts): (usize, usize),
) -> Result<usize, Stop> {
    let Search { cast, options, budget, .. } = search;
    let positions = cast.positions(search.size);
    let steps = positions.saturating_mul(States::degree(search.size, cast));
    u32::try_from(steps).map_err(|_| Stop::Size)?;
    let _lease = budget.lease(8 * steps + 64 * positions)?;
    let states = States::new(&family.graph, cast.pairs, options.metric, budget)?;
    let sweep = Sweep { search, family, states, symmetries: symmetries(search, family) };

    let mut batches = Vec::new();
    for (parity, class) in sweep.states.classes.iter().enumerate() {
        let firsts = budget.each(class.chunks(1 << 16).collect(), |chunk| {
            Ok(chunk.iter().copied().filter(|&state| sweep.is_first(state)).collect_vec())
        })?;
        let own = firsts.into_iter().flatten().skip(part).step_by(parts).collect_vec();
        batches.extend(own.chunks(LANES).map(|sources| (parity, sources.to_vec())));
    }
    let longest = budget.each(batches, |(parity, sources)| {
        let _lease = budget.lease(BYTES_PER_STATE * positions)?;
        let ratings = lanes::rate(&sweep.states, &sources, parity, options.unique, budget)?;
        sweep.keep_wanted(&sources, &ratings)?;
        let longest = ratings.iter().map(|&(length, _)| length).max().unwrap_or(0);
        search.finds.report(budget, "trying placements", sources.len(), longest);
        Ok(longest)
    })?;
    Ok(longest.into_iter().max().unwrap_or(0))
}

fn symmetries(search: &Search<'_>, Family { graph, shapes }: &Family) -> Vec<Vec<usize>> {
    let (shape, order) = &shapes[0];
    let index_of = |node: usize| order.iter().filter(|&&square| square < order[node]).count();
    let nodes = (0..order.len()).sorted_by_key(|&node| order[node]).collect_vec();
    let keeps_graph = |names: &Vec<usize>| {
        graph.iter().zip(names).all(|(&moves, &name)| renamed(moves, names) == graph[name])
    };
    let images = search.arena.board_of(*shape).symmetries().into_iter().map(|turn| turn.image);
    let names =
        images.map(|image| (0..order.len()).map(|node| nodes[image[index_of(node)]]).collect());
    names.filter(keeps_graph).collect()
}

impl Sweep<'_> {
    fn images(&self, state: u32) -> impl Iterator<Item = Armies> {
        let (white, black) = self.states.armies[state as usize];
        self.symmetries.iter().map(move |names| (renamed(white, names), renamed(black, names)))
    }

    /// Whether it has a solution, and stands for those that are like it.
    fn is_first(&self, state: u32) -> bool {
        let armies = self.states.armies[state as usize];
        self.states.can_swap(state)
            && self.images(state).all(|(white, black)| (white, black).min((black, white)) >= armies)
    }

    fn keep_wanted(&self, sources: &[u32], ratings: &[SwapRating]) -> Result<(), Stop> {
        let Search { arena, cast, options, budget, finds, .. } = self.search;
        let first_shape = &self.family.shapes[0];
        let graph_ticket = self.search.ticket(first_shape.0, 0, &self.family.graph);
        let wanted = sources.iter().zip(ratings).filter_map(|(&state, &(length, is_unique))| {
            let ticket = graph_ticket.redrawn(state);
            let is_wanted = options.wants_length(length) && (is_unique || !options.unique);
            (is_wanted && finds.has_room_for(length, ticket)).then_some((length, ticket, state))
        });
        for (length, ticket, state) in wanted.sorted_by_key(|&(length, ..)| Reverse(length)) {
            budget.check()?;
            let own = candidate(first_shape, self.states.armies[state as usize]);
            let podium = match &finds.keeper {
                Keeper::Podium(podium) if podium.has_room_for(length) => podium,
                Keeper::Podium(_) => break,
                Keeper::Pool(pool) => {
                    pool.enter(length, ticket, own);
                    continue;
                }
            };
            if options.unique && !self.states.has_parity() && !self.states.is_unique(state) {
                continue;
            }
            let drawing = Drawing::new(arena, cast, &own);
            if options.distinct.is_some() {
                let puzzle = Puzzle::new(&drawing.spec(cast)).map_err(|_| Stop::Size)?;
                if self.search.solver().passes(&puzzle, cast, options)?.is_none() {
                    continue;
                }
            }
            podium.enter(length, drawing);
            // Another shape may lack the first one's symmetries, and then each image is a puzzle of
            // its own.
            for shape in &self.family.shapes[1..] {
                for armies in self.images(state) {
                    podium.enter(length, Drawing::new(arena, cast, &candidate(shape, armies)));
                }
            }
        }
        Ok(())
    }
}

fn candidate((shape, order): &(u64, Vec<usize>), (white, black): Armies) -> Candidate {
    let places = ones(white).interleave(ones(black)).map(|node| order[node]);
    Candidate { shape: *shape, places: places.collect() }
}
