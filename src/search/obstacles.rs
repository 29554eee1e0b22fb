//! Reasons for impossibility that need no search, and that a person can check.

use itertools::Itertools;

use super::model::{Demand, Model};
use crate::board::{Adjacency, Movement, square_list};
use crate::limits::{Budget, Stop};
use crate::number::counted;
use crate::puzzle::Puzzle;

/// A proof in words that the puzzle has no solution, if one of the simple arguments gives it.
pub(super) fn obstacle(
    puzzle: &Puzzle,
    model: &Model,
    budget: &Budget,
) -> Result<Option<String>, Stop> {
    if let Some(reason) = fixed_piece(puzzle) {
        return Ok(Some(reason));
    }
    for reason in [stranded, wrong_count] {
        for army in 0..model.armies.len() {
            budget.check()?;
            if let Some(reason) = reason(model, army) {
                return Ok(Some(reason));
            }
        }
    }
    // No piece leaves a component of the graph of everyone's moves, or passes another within it.
    let mut graph = Adjacency::with_capacity(model.squares.len(), 0);
    let mut lease = budget.lease(0)?;
    for square in 0..model.squares.len() {
        graph.push(model.tables.iter().flat_map(|table| table.short_moves(square)));
        if square % 256 == 255 {
            budget.check()?;
            lease.resize(Adjacency::bytes(square, 4 * graph.edge_count()))?;
        }
    }
    let sides = graph.sides();
    let in_component = |squares: &Vec<usize>| {
        too_full(model, squares)
            .or_else(|| wrong_order(model, &graph, squares))
            .or_else(|| wrong_parity(model, sides.as_ref()?, squares))
    };
    Ok(graph.components().iter().find_map(in_component).or_else(|| warlike_goal(puzzle)))
}

fn names(model: &Model, squares: &[usize]) -> String {
    square_list(squares.iter().map(|&square| model.squares[square]))
}

fn fixed_piece(puzzle: &Puzzle) -> Option<String> {
    let setup = &puzzle.setup;
    let is_fixed = |kind| setup.piece(kind).movement == Movement::FIXED;
    puzzle.goal.unmet(&setup.start).find_map(|square| {
        match (setup.start.get(&square), puzzle.goal.wanted[&square]) {
            (Some(&kind), _) if is_fixed(kind) => Some(format!(
                "the {} on {square} never moves, so it cannot reach any of its targets",
                setup.piece(kind)
            )),
            (_, Some(kind)) if is_fixed(kind) => Some(format!(
                "the {} never moves, so it cannot reach its target {square}",
                setup.piece(kind)
            )),
            _ => None,
        }
    })
}

fn stranded(model: &Model, army: usize) -> Option<String> {
    let graph = &model.table(army).steps;
    let targets = model.demands.iter().positions(|demand| demand.accepts(army)).collect_vec();
    let distances = graph.distances(targets.iter().copied());
    let square =
        model.start.squares(army).find(|&square| distances[square] == Adjacency::UNREACHED)?;
    let range = graph
        .distances([square])
        .into_iter()
        .positions(|distance| distance != Adjacency::UNREACHED)
        .collect_vec();
    let range = if range.len() == 1 {
        "it has no move".into()
    } else {
        format!("it can only ever stand on {}", names(model, &range))
    };
    Some(format!(
        "the {} on {} cannot reach any of its targets ({}): {range}",
        model.armies[army].piece,
        model.squares[square],
        names(model, &targets)
    ))
}

fn wrong_count(model: &Model, army: usize) -> Option<String> {
    model.table(army).steps.components().into_iter().find_map(|squares| {
        let has = squares.iter().filter(|&&square| model.start.holds(army, square)).count();
        let needs = squares.iter().filter(|&&square| model.demands[square] == Demand::Army(army)).count();
        let room = squares.iter().filter(|&&square| model.demands[square].accepts(army)).count();
        let goal = if has < needs { format!("needs {needs}") } else { format!("has room for {room}") };
        let piece = &model.armies[army].piece;
        (has < needs || has > room).then(|| format!("no {piece} can enter or leave the component {}: it holds {has} of them, but the goal {goal} there", names(model, &squares)))
    })
}

fn too_full(model: &Model, squares: &[usize]) -> Option<String> {
    let has = squares.iter().filter(|&&square| model.start.is_occupied(square)).count();
    let room = squares.iter().filter(|&&square| model.demands[square] != Demand::Empty).count();
    (has > room).then(|| format!("no piece can leave the component {}: it holds {}, but the goal has room for {room} there", names(model, squares), counted(has, "piece")))
}

/// Pieces on a path or a cycle never pass each other, so the goal's must already stand in its order.
fn wrong_order(model: &Model, graph: &Adjacency, squares: &[usize]) -> Option<String> {
    let chain = graph.chain(squares)?;
    let is_cycle = graph.degree(chain[0]) == 2;
    let have = chain.iter().filter_map(|&square| model.start.army_at(square)).collect_vec();
    let want =
        chain
            .iter()
            .filter_map(|&square| {
                if let Demand::Army(army) = model.demands[square] { Some(army) } else { None }
            })
            .collect_vec();
    let in_order_from = |first: usize| {
        let mut pieces = have[first..].iter().chain(&have[..first]);
        want.iter().all(|wanted| pieces.any(|army| army == wanted))
    };
    if (0..if is_cycle { have.len().max(1) } else { 1 }).any(in_order_from) {
        return None;
    }
    let spell =
        |armies: &[usize]| armies.iter().map(|&army| &model.armies[army].piece.symbol).join(" ");
    let (shape, along) = if is_cycle { ("cycle", "round") } else { ("path", "along") };
    Some(format!(
        "the squares {} form a {shape}, and pieces on a {shape} keep their order: {along} it the start reads {}, but the goal reads {}",
        names(model, &chain),
        spell(&have),
        spell(&want)
    ))
}

/// With one empty square each move is a transposition, and takes the gap to the other side of a bipartite graph.
fn wrong_parity(model: &Model, sides: &[bool], squares: &[usize]) -> Option<String> {
    let have = squares
        .iter()
        .map(|&square| model.start.army_at(square).map_or(Demand::Empty, Demand::Army))
        .collect_vec();
    let only_place = |content: &Demand| {
        squares.iter().positions(|&square| model.demands[square] == *content).exactly_one().ok()
    };
    let gap = have.iter().positions(|&content| content == Demand::Empty).exactly_one().ok()?;
    let mut permutation: Vec<usize> = have
        .iter()
        .map(only_place)
        .collect::<Option<_>>()
        .filter(|places: &Vec<usize>| places.iter().all_unique())?;
    let (from, to) = (squares[gap], squares[permutation[gap]]);
    let mut is_odd = false;
    for index in 0..permutation.len() {
        while permutation[index] != index {
            let place = permutation[index];
            permutation.swap(index, place);
            is_odd = !is_odd;
        }
    }
    let word = |odd: bool| if odd { "odd" } else { "even" };
    (is_odd != (sides[from] != sides[to])).then(|| {
        format!(
            "the permutation has the wrong parity: among {} each move exchanges a piece with the one empty square, which takes an {} number of moves to start on {} and end on {}, but the goal is an {} number of exchanges away",
            names(model, squares), word(!is_odd), model.squares[from], model.squares[to], word(is_odd)
        )
    })
}

fn warlike_goal(puzzle: &Puzzle) -> Option<String> {
    let setup = &puzzle.setup;
    // Pieces that never move are part of the goal whether it names them or not.
    let mut placed = puzzle.goal.placed();
    placed.extend(
        setup.start.iter().filter(|(_, kind)| setup.piece(**kind).movement == Movement::FIXED),
    );
    // A piece that the goal leaves free could stand between two sliding pieces.
    let certain = placed.len() == setup.start.len()
        || !setup.pieces.iter().any(|piece| piece.movement.slides());
    let (_, attack) = (setup.rules.no_attack && certain).then(|| setup.attack(&placed))??;
    Some(format!("the goal itself breaks the rule against attacks: there {attack}"))
}
