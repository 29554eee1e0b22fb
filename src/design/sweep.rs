//! Tries every placement on every shape.

use std::collections::BTreeMap;

use foldhash::HashSet;
use itertools::Itertools;

use super::DesignOptions;
use super::lanes::{self, BYTES_PER_STATE, LANES};
use super::podium::Podium;
use super::shapes::{Arena, renamed};
use super::states::States;
use crate::limits::{Budget, Stop};
use crate::number::float;

/// A sweep is begun if it looks like taking no longer than the time limit, or than this.
const PATIENCE_SECONDS: f64 = 300.0;
/// Rough costs, which only decide between a sweep and a local search.
const SECONDS_PER_SHAPE: f64 = 4e-6;
const SECONDS_PER_LANE_STEP: f64 = 4e-9;
const MAX_SHAPES: usize = 200_000_000;

pub(super) enum Reach {
    Swept,
    OutOfReach,
}

/// A move graph, and each shape that has it, with the square of each of its nodes.
pub(super) type Family = (Vec<u64>, Vec<(u64, Vec<usize>)>);

pub(super) fn seconds_per_graph(arena: &Arena<'_>, options: &DesignOptions) -> f64 {
    let positions = options.positions(arena.shape_size());
    let steps = float(positions) * float(States::degree(arena.shape_size(), options));
    SECONDS_PER_LANE_STEP * steps * float(positions.div_ceil(2 * LANES))
}

pub(super) fn run(
    arena: &Arena<'_>,
    options: &DesignOptions,
    budget: &Budget,
    podium: &Podium,
) -> Result<Reach, Stop> {
    let shard = options.shard.0 - 1;
    let shards = options.shard.1;
    // Whoever asks for shards wants a sweep, however long it takes.
    let patience = if shards > 1 {
        f64::INFINITY
    } else {
        budget.time_left().map_or(PATIENCE_SECONDS, |left| left.as_secs_f64())
    };
    let per_graph = seconds_per_graph(arena, options)
        / if arena.chosen.is_some() { 1.0 } else { float(arena.board.symmetries().len()) };
    let mut count = 0;
    let too_many = |count: usize| {
        count > MAX_SHAPES
            || float(count) * SECONDS_PER_SHAPE > (patience / 4.0).min(40.0 * float(shards))
    };
    let counted = arena.for_each_shape(&mut |_| {
        count += 1;
        if too_many(count) {
            Err(Stop::Size)
        } else if count % 1024 == 0 {
            budget.check()
        } else {
            Ok(())
        }
    });
    if too_many(count) || per_graph > patience {
        return Ok(Reach::OutOfReach);
    }
    counted?;

    let mut outlines = HashSet::default();
    let mut families = BTreeMap::<Vec<u64>, Vec<_>>::new();
    let mut lease = budget.lease(0)?;
    arena.for_each_shape(&mut |shape| {
        budget.check()?;
        if outlines.insert(arena.outline(shape)) {
            lease.grow(200 + 40 * arena.shape_size())?;
            budget.report_visits("listing boards", outlines.len());
            let (order, graph) = arena.graph_of(shape);
            families.entry(graph).or_default().push((shape, order));
        }
        Ok(())
    })?;
    if per_graph * float(families.len()) > patience {
        return Ok(Reach::OutOfReach);
    }
    // Shards take whole graphs if there are enough to go round, and otherwise shares of each.
    let families: Vec<Family> = families.into_iter().collect();
    let by_graph = families.len() >= 8 * shards;
    let own = families
        .iter()
        .skip(if by_graph { shard } else { 0 })
        .step_by(if by_graph { shards } else { 1 })
        .collect_vec();
    let sweep = |family: &Family| {
        sweep_family(
            arena,
            options,
            budget,
            podium,
            family,
            if by_graph { (0, 1) } else { (shard, shards) },
        )
    };
    if options.positions(arena.shape_size()) < 200_000 {
        budget.each(own, sweep).map(drop)?;
    } else {
        own.into_iter().try_for_each(|family| sweep(family).map(drop))?;
    }
    Ok(Reach::Swept)
}

/// Rates one share of the placements on a graph. Returns the greatest length among them, wanted or
/// not.
pub(super) fn sweep_family(
    arena: &Arena<'_>,
    options: &DesignOptions,
    budget: &Budget,
    podium: &Podium,
    (graph, shapes): &Family,
    (part, parts): (usize, usize),
) -> Result<usize, Stop> {
    let positions = options.positions(graph.len());
    let steps = positions.saturating_mul(States::degree(graph.len(), options));
    u32::try_from(steps).map_err(|_| Stop::Size)?;
    let _lease = budget.lease(8 * steps + 64 * positions)?;
    let states = States::new(graph, options.white, options.metric, budget)?;

    // The symmetries of one shape that keep its graph make placements alike, so one of each family
    // of placements will do.
    let (shape, order) = &shapes[0];
    let node_of = |index: usize| order.iter().filter(|&&square| square < order[index]).count();
    let nodes = (0..order.len()).sorted_by_key(|&node| order[node]).collect_vec();
    let symmetries = arena
        .board_of(*shape)
        .symmetries()
        .into_iter()
        .map(|symmetry| {
            (0..order.len()).map(|node| nodes[symmetry.image[node_of(node)]]).collect_vec()
        })
        .filter(|names| {
            let is_kept = |(moves, &name): (&u64, &usize)| renamed(*moves, names) == graph[name];
            graph.iter().zip(names).all(is_kept)
        })
        .collect_vec();
    let images = |state: u32| {
        let (white, black) = states.armies[state as usize];
        symmetries.iter().map(move |names| (renamed(white, names), renamed(black, names)))
    };
    let is_first = |&state: &u32| {
        states.can_swap(state)
            && images(state).all(|(white, black)| {
                (white, black).min((black, white)) >= states.armies[state as usize]
            })
    };
    let mut batches = Vec::new();
    for (parity, class) in states.classes.iter().enumerate() {
        let firsts = budget.each(class.chunks(1 << 16).collect(), |chunk| {
            Ok(chunk.iter().copied().filter(is_first).collect_vec())
        })?;
        let own = firsts.into_iter().flatten().skip(part).step_by(parts).collect_vec();
        batches.extend(own.chunks(LANES).map(|sources| (parity, sources.to_vec())));
    }
    let longest = budget.each(batches, |(parity, sources)| {
        let _lease = budget.lease(BYTES_PER_STATE * positions)?;
        let ratings = lanes::rate(&states, &sources, parity, options.unique, budget)?;
        let wanted = sources.iter().zip(&ratings).filter(|&(_, &(length, is_unique))| {
            options.accepts(length, is_unique) && podium.has_room_for(length)
        });
        for (&state, &(length, _)) in wanted
            .sorted_by_key(|(_, rating)| rating.0)
            .rev()
            .take_while(|(_, rating)| podium.has_room_for(rating.0))
        {
            if options.unique && !states.has_parity() {
                budget.check()?;
                if !states.is_unique(state) {
                    continue;
                }
            }
            // Another shape may lack the first one's symmetries, and then each image is a puzzle of
            // its own.
            let placements = shapes[1..]
                .iter()
                .flat_map(|shape| images(state).map(move |armies| (shape, armies)))
                .chain([(&shapes[0], states.armies[state as usize])]);
            for ((shape, order), (white, black)) in placements {
                podium.enter(
                    length,
                    arena.diagram(*shape, (renamed(white, order), renamed(black, order))),
                );
            }
        }
        podium.report(budget, "trying placements", sources.len());
        Ok(ratings.iter().map(|&(length, _)| length).max().unwrap_or(0))
    })?;
    Ok(longest.into_iter().max().unwrap_or(0))
}
