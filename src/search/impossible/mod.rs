//! Reasons for impossibility that need no search.
//!
//! Each names something that no move changes, and that start and goal differ in. They require
//! only that pieces go one at a time along their graphs to empty squares: a rule that forbids
//! some moves cannot make a solution where there was none.

mod reason;

use itertools::Itertools;

pub(super) use reason::Reason;

use super::model::{ArmyId, Demand, Model, Property, SquareId};
use crate::board::{Adjacency, Movement, Node, Square, UNREACHED};
use crate::limits::{Budget, Lease, Stop};
use crate::puzzle::Puzzle;

const REQUIRES: &[Property] = &[Property::PebbleMoves];

/// A proof that the puzzle has no solution, if one of the simple arguments gives it.
pub(super) fn obstacle(
    puzzle: &Puzzle,
    model: &Model,
    budget: &Budget,
) -> Result<Option<Reason>, Stop> {
    if !model.has(REQUIRES) {
        return Ok(None);
    }
    if let Some(reason) = fixed_piece(puzzle) {
        return Ok(Some(reason));
    }
    for (reason, army) in [stranded, wrong_count].into_iter().cartesian_product(model.army_ids()) {
        budget.check()?;
        if let Some(reason) = reason(model, army) {
            return Ok(Some(reason));
        }
    }
    // No piece leaves a component of the graph of everyone's moves, or passes another within it.
    let (graph, _lease) = joint_graph(model, budget)?;
    let sides = graph.sides();
    let in_component = |squares: &Vec<SquareId>| {
        too_full(model, squares)
            .or_else(|| wrong_order(model, &graph, squares))
            .or_else(|| wrong_parity(model, sides.as_ref()?, squares))
    };
    Ok(graph.components().iter().find_map(in_component).or_else(|| attack_in_goal(puzzle, model)))
}

fn joint_graph(model: &Model, budget: &Budget) -> Result<(Adjacency<SquareId>, Lease), Stop> {
    let mut graph = Adjacency::with_capacity(model.squares.len(), 0);
    let mut lease = budget.lease(0)?;
    for square in model.square_ids() {
        graph.push(model.tables.iter().flat_map(|table| table.short_moves(square)));
        if square.index() % 256 == 255 {
            budget.check()?;
            lease.resize(Adjacency::bytes(square.index(), 4 * graph.edge_count()))?;
        }
    }
    Ok((graph, lease))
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

fn too_full(model: &Model, squares: &[SquareId]) -> Option<Reason> {
    let has = squares.iter().filter(|&&square| model.start.is_occupied(square)).count();
    let room = squares.iter().filter(|&&square| model.demands[square] != Demand::Empty).count();
    (has > room).then(|| Reason::Full { component: named(model, squares), has, room })
}

/// Pieces on a path or a cycle never pass each other, so the goal's must already stand in its
/// order.
fn wrong_order(model: &Model, graph: &Adjacency<SquareId>, squares: &[SquareId]) -> Option<Reason> {
    let chain = graph.chain(squares)?;
    let is_cycle = graph.degree(chain[0]) == 2;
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

/// With one empty square each move is a transposition, and takes the gap to the other side of a
/// bipartite graph.
fn wrong_parity(model: &Model, sides: &[bool], squares: &[SquareId]) -> Option<Reason> {
    let gap =
        squares.iter().positions(|&square| !model.start.is_occupied(square)).exactly_one().ok()?;
    let only_place = |&square: &SquareId| {
        let content = Demand::exactly(model.start.army_at(square));
        squares.iter().positions(|&other| model.demands[other] == content).exactly_one().ok()
    };
    let mut permutation: Vec<usize> = squares.iter().map(only_place).collect::<Option<_>>()?;
    if !permutation.iter().all_unique() {
        return None;
    }
    let (from, to) = (squares[gap], squares[permutation[gap]]);
    let mut goal_is_odd = false;
    for index in 0..permutation.len() {
        while permutation[index] != index {
            let place = permutation[index];
            permutation.swap(index, place);
            goal_is_odd = !goal_is_odd;
        }
    }
    (goal_is_odd != (sides[from] != sides[to])).then(|| {
        let gap = [from, to].map(|square| model.squares[square]);
        Reason::Parity { component: named(model, squares), gap, goal_is_odd }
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
