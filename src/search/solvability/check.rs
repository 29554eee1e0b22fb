//! Looks for a reason why a puzzle has no solution, without searching its positions.
//!
//! An *army* is a set of pieces that the search does not tell apart. A *zone* is a group of pieces
//! that can change places only with one another.
//!
//! Each reason is an invariant: something that no move changes, and that differs between the start
//! and the goal. The simplest are tried first, because a person can check them most easily. The
//! zones of `pebbles/` come last.
//!
//! The reasons require only that pieces go one at a time along their graphs to empty squares. They
//! still hold under a rule that forbids some moves, since that cannot make a solution where there
//! was none.

use itertools::Itertools;

use super::confinement::Confinement;
use super::pebbles::{Component, Decision, decide};
use super::reason::Reason;
use crate::board::{Movement, Square, UNREACHED};
use crate::limits::{Budget, Stop};
use crate::puzzle::Puzzle;
use crate::search::model::{ArmyId, Demand, Model, Property, SquareId};

const REQUIRES: &[Property] = &[Property::PebbleMoves];

/// With these properties, every goal that the zones allow can be reached. Without them the zones
/// can only rule a solution out.
pub(crate) const ZONES_DECIDE: &[Property] =
    &[Property::PebbleMoves, Property::SharedGraph, Property::OccupancyDecides];

/// What is known without a search.
pub(crate) enum Solvability {
    Solvable,
    Impossible(Reason),
    Unknown,
}

pub(crate) fn solvability(
    puzzle: &Puzzle,
    model: &Model,
    budget: &Budget,
) -> Result<Solvability, Stop> {
    if !model.has(REQUIRES) {
        return Ok(Solvability::Unknown);
    }
    if let Some(reason) = fixed_piece(puzzle) {
        return Ok(Solvability::Impossible(reason));
    }
    for (check, army) in [stranded, wrong_count].into_iter().cartesian_product(model.army_ids()) {
        budget.check()?;
        if let Some(reason) = check(model, army) {
            return Ok(Solvability::Impossible(reason));
        }
    }
    let (components, _lease) = Component::all(model, &model.start, budget)?;
    let simple_reason =
        |component| too_full(model, component).or_else(|| wrong_order(model, component));
    if let Some(reason) =
        components.iter().find_map(simple_reason).or_else(|| attack_in_goal(puzzle, model))
    {
        return Ok(Solvability::Impossible(reason));
    }
    let mut is_solvable = model.has(ZONES_DECIDE);
    for component in &components {
        budget.check()?;
        // Each component gets a share of the work in proportion to its size.
        let work = model.tuning.zone_work * component.squares.len() / model.squares.len();
        match decide(&component.graph, &component.start, &component.demands, work) {
            Decision::Solvable(_) => {}
            Decision::Undecided => is_solvable = false,
            Decision::Impossible { conflict, choices } => {
                let confinement = Confinement::new(model, component, &conflict, choices);
                return Ok(Solvability::Impossible(Reason::Confined(confinement)));
            }
        }
    }
    Ok(if is_solvable { Solvability::Solvable } else { Solvability::Unknown })
}

fn named(model: &Model, squares: &[SquareId]) -> Vec<Square> {
    squares.iter().map(|&square| model.squares[square]).collect()
}

/// Looks for a piece that never moves, and that the goal wants elsewhere.
fn fixed_piece(puzzle: &Puzzle) -> Option<Reason> {
    let setup = &puzzle.setup;
    let if_fixed = |kind: Option<_>| {
        Some(setup.piece(kind?)).filter(|piece| piece.movement == Movement::FIXED).cloned()
    };
    puzzle.goal.unmet(&setup.start).find_map(|square| {
        if let Some(piece) = if_fixed(setup.start.get(&square).copied()) {
            return Some(Reason::Fixed { piece, square, stands_there: true });
        }
        let piece = if_fixed(puzzle.goal.wanted[&square])?;
        Some(Reason::Fixed { piece, square, stands_there: false })
    })
}

/// Looks for a piece of `army` that cannot reach any square that it may end on.
fn stranded(model: &Model, army: ArmyId) -> Option<Reason> {
    let graph = &model.table(army).steps;
    let targets = graph.nodes().filter(|&square| model.demands[square].accepts(army)).collect_vec();
    let distances = graph.distances(targets.iter().copied());
    let square = model.start.squares(army).find(|&square| distances[square] == UNREACHED)?;
    let distances = graph.distances([square]);
    let range = graph.nodes().filter(|&other| distances[other] != UNREACHED).collect_vec();
    Some(Reason::Stranded {
        piece: model.armies[army].piece.clone(),
        square: model.squares[square],
        targets: named(model, &targets),
        range: named(model, &range),
    })
}

/// Looks for a component of the army's own graph that has too few or too many of its pieces.
fn wrong_count(model: &Model, army: ArmyId) -> Option<Reason> {
    model.table(army).steps.components().into_iter().find_map(|squares| {
        let count = |holds: &dyn Fn(SquareId) -> bool| {
            squares.iter().filter(|&&square| holds(square)).count()
        };
        let has = count(&|square| model.start.holds(army, square));
        let needs = count(&|square| model.demands[square] == Demand::Army(army));
        let room = count(&|square| model.demands[square].accepts(army));
        (has < needs || has > room).then(|| {
            let piece = model.armies[army].piece.clone();
            Reason::Count { piece, component: named(model, &squares), has, needs, room }
        })
    })
}

/// Tests whether a component has more pieces than the goal leaves room for.
fn too_full(model: &Model, Component { squares, .. }: &Component) -> Option<Reason> {
    let has = squares.iter().filter(|&&square| model.start.is_occupied(square)).count();
    let room = squares.iter().filter(|&&square| model.demands[square] != Demand::Empty).count();
    (has > room).then(|| Reason::Full { component: named(model, squares), has, room })
}

/// Tests a component that is a path or a cycle. Pieces there never pass each other, so the pieces
/// that the goal names must already stand in the goal's order, perhaps with others between them.
fn wrong_order(model: &Model, component: &Component) -> Option<Reason> {
    let chain = component.graph.path_or_cycle(&component.graph.nodes().collect_vec())?;
    let is_cycle = component.graph.degree(chain[0]) == 2;
    let chain = chain.into_iter().map(|node| component.squares[node]).collect_vec();
    let have = chain.iter().filter_map(|&square| model.start.army_at(square)).collect_vec();
    let want = chain.iter().filter_map(|&square| model.demands[square].army()).collect_vec();
    // Whether `want` is a subsequence of the pieces, read from the `first` on. Each call of `any`
    // goes on from where the last one stopped.
    let in_order_from = |first: usize| {
        let mut pieces = have[first..].iter().chain(&have[..first]);
        want.iter().all(|wanted| pieces.any(|army| army == wanted))
    };
    let rotations = if is_cycle { have.len().max(1) } else { 1 };
    if (0..rotations).any(in_order_from) {
        return None;
    }
    let spell = |armies: &[ArmyId]| {
        armies.iter().map(|&army| model.armies[army].piece.symbol.clone()).collect()
    };
    Some(Reason::Order {
        chain: named(model, &chain),
        is_cycle,
        start: spell(&have),
        goal: spell(&want),
    })
}

/// Looks for an attack among the pieces that the goal places, if the rules forbid attacks.
fn attack_in_goal(puzzle: &Puzzle, model: &Model) -> Option<Reason> {
    let setup = &puzzle.setup;
    // Pieces that never move are part of the goal whether it names them or not.
    let mut placed = puzzle.goal.placed();
    let is_fixed = |(_, kind): &(&Square, &_)| setup.piece(**kind).movement == Movement::FIXED;
    placed.extend(setup.start.iter().filter(is_fixed));
    // A piece that the goal leaves free could block the attack of a sliding piece.
    let is_certain = placed.len() == setup.start.len()
        || !setup.pieces.iter().any(|piece| piece.movement.slides());
    if !model.properties.forbids_attacks || !is_certain {
        return None;
    }
    let (square, attack) = setup.attack(&placed)?;
    Some(Reason::Attack { square, attack })
}
