//! Reasons for impossibility that need no search.
//!
//! Each names something that no move changes, and that start and goal differ in. They require
//! only that pieces go one at a time along their graphs to empty squares: a rule that forbids
//! some moves cannot make a solution where there was none.

use itertools::Itertools;

use super::confinement::Confinement;
use super::pebbles::{Component, Decision, decide};
use super::reason::Reason;
use crate::board::{Movement, Square, UNREACHED};
use crate::limits::{Budget, Stop};
use crate::puzzle::Puzzle;
use crate::search::model::{ArmyId, Demand, Model, Property, SquareId};

const REQUIRES: &[Property] = &[Property::PebbleMoves];

/// Under these the zones decide: what they allow can be done.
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
    for (reason, army) in [stranded, wrong_count].into_iter().cartesian_product(model.army_ids()) {
        budget.check()?;
        if let Some(reason) = reason(model, army) {
            return Ok(Solvability::Impossible(reason));
        }
    }
    let (components, _lease) = Component::all(model, &model.start, budget)?;
    let plainest = |component| too_full(model, component).or_else(|| wrong_order(model, component));
    if let Some(reason) =
        components.iter().find_map(plainest).or_else(|| attack_in_goal(puzzle, model))
    {
        return Ok(Solvability::Impossible(reason));
    }
    let mut is_solvable = model.has(ZONES_DECIDE);
    for component in &components {
        budget.check()?;
        let work = model.tuning.zone_work * component.squares.len() / model.squares.len();
        match decide(&component.graph, &component.start, &component.demands, work) {
            Decision::Solvable(_) => {}
            Decision::Undecided => is_solvable = false,
            Decision::Impossible(conflict, choices) => {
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

fn fixed_piece(puzzle: &Puzzle) -> Option<Reason> {
    let setup = &puzzle.setup;
    puzzle.goal.unmet(&setup.start).find_map(|square| {
        let kinds =
            [(setup.start.get(&square).copied(), true), (puzzle.goal.wanted[&square], false)];
        kinds.into_iter().find_map(|(kind, stands_there)| {
            let piece = setup.piece(kind?).clone();
            (piece.movement == Movement::FIXED).then_some(Reason::Fixed {
                piece,
                square,
                stands_there,
            })
        })
    })
}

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

fn too_full(model: &Model, Component { squares, .. }: &Component) -> Option<Reason> {
    let has = squares.iter().filter(|&&square| model.start.is_occupied(square)).count();
    let room = squares.iter().filter(|&&square| model.demands[square] != Demand::Empty).count();
    (has > room).then(|| Reason::Full { component: named(model, squares), has, room })
}

/// Pieces on a path or a cycle never pass each other, so the goal's must already stand in its
/// order.
fn wrong_order(model: &Model, component: &Component) -> Option<Reason> {
    let chain = component.graph.chain(&component.graph.nodes().collect_vec())?;
    let is_cycle = component.graph.degree(chain[0]) == 2;
    let chain = chain.into_iter().map(|node| component.squares[node]).collect_vec();
    let have = chain.iter().filter_map(|&square| model.start.army_at(square)).collect_vec();
    let want = chain.iter().filter_map(|&square| model.demands[square].army()).collect_vec();
    let in_order_from = |first: usize| {
        let mut pieces = have[first..].iter().chain(&have[..first]);
        want.iter().all(|wanted| pieces.any(|army| army == wanted))
    };
    if (0..if is_cycle { have.len().max(1) } else { 1 }).any(in_order_from) {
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

fn attack_in_goal(puzzle: &Puzzle, model: &Model) -> Option<Reason> {
    let setup = &puzzle.setup;
    // Pieces that never move are part of the goal whether it names them or not.
    let mut placed = puzzle.goal.placed();
    let is_fixed = |(_, kind): &(&Square, &_)| setup.piece(**kind).movement == Movement::FIXED;
    placed.extend(setup.start.iter().filter(is_fixed));
    // A piece that the goal leaves free could stand between two sliding pieces.
    let is_certain = placed.len() == setup.start.len()
        || !setup.pieces.iter().any(|piece| piece.movement.slides());
    let (square, attack) =
        (model.properties.forbids_attacks && is_certain).then(|| setup.attack(&placed))??;
    Some(Reason::Attack { square, attack })
}
