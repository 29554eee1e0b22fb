//! Compares `decide` and the zones with a plain search, and replays the moves that `build` finds.
//!
//! A goal's node is *open* if anything may end on it. `decide` then tries each *choice* of which
//! open nodes end empty.

use std::collections::BTreeSet;

use fastrand::Rng;
use foldhash::HashSet;
use itertools::Itertools;

use super::{Decision, Freedom, Hop, Occupant, Zoning, build, decide};
use crate::board::{Adjacency, Node};
use crate::limits::{Budget, Limits};
use crate::number::{fit, ones};
use crate::search::model::{ArmyId, Demand};
use crate::search::tests::rounds;

/// Lifts the cap that `decide` has on choices, and the one that `build` has on moves.
const NO_LIMIT: usize = usize::MAX;

/// One of each connected graph of up to seven nodes, up to isomorphism.
fn small_graphs() -> Vec<Adjacency> {
    let mut graphs = vec![Adjacency::from_edges(1, Vec::new())];
    let mut first_of_size = 0;
    for nodes in 2..=7 {
        let renamings = (0..nodes).permutations(nodes).collect_vec();
        // A graph's code has one bit for each pair of nodes. When a graph is kept, its code under
        // every renaming of the nodes is marked, so that its isomorphic copies are passed over.
        let mut is_code_seen = vec![false; 1 << (nodes * (nodes - 1) / 2)];
        let smaller = graphs[first_of_size..].to_vec();
        first_of_size = graphs.len();
        // Every connected graph is a smaller one with a node added.
        for (graph, neighbour_mask) in smaller.iter().cartesian_product(1..1 << (nodes - 1)) {
            let added = ones(neighbour_mask).map(|node| (node, nodes - 1));
            let edges = graph.edges().chain(added).collect_vec();
            let code = |names: &[usize]| {
                let mut code = 0;
                for &(a, b) in &edges {
                    let (low, high) = (names[a].min(names[b]), names[a].max(names[b]));
                    let pair_index = high * (high - 1) / 2 + low;
                    code |= 1 << pair_index;
                }
                code
            };
            let identity = &renamings[0];
            if !is_code_seen[code(identity)] {
                for names in &renamings {
                    is_code_seen[code(names)] = true;
                }
                graphs.push(Adjacency::from_edges(nodes, edges));
            }
        }
    }
    assert_eq!(graphs.len(), 1 + 1 + 2 + 6 + 21 + 112 + 853);
    graphs
}

/// Draws two nodes, and joins them unless they are the same.
fn add_random_edge(rng: &mut Rng, edges: &mut Vec<(usize, usize)>, nodes: usize) {
    let (one, other) = (rng.usize(..nodes), rng.usize(..nodes));
    if one != other {
        edges.push((one, other));
    }
}

/// A tree with long corridors, and up to three more edges.
fn sparse_graph(rng: &mut Rng, nodes: usize) -> Adjacency {
    let parent = |node: usize| (if rng.u8(..3) == 0 { rng.usize(..node) } else { node - 1 }, node);
    let mut edges = (1..nodes).map(parent).collect_vec();
    for _ in 0..rng.usize(..=3) {
        add_random_edge(rng, &mut edges, nodes);
    }
    Adjacency::from_edges(nodes, edges)
}

fn random_position(rng: &mut Rng, nodes: usize, empty: usize, armies: usize) -> Vec<Occupant> {
    let pieces = (0..nodes - empty).map(|piece| Some(ArmyId::new(piece % armies)));
    let mut occupants = pieces.chain(vec![None; empty]).collect_vec();
    rng.shuffle(&mut occupants);
    occupants
}

/// A position as one hexadecimal digit for each node: 0 if it is empty, and else its army plus 1.
/// The plain search is many times faster on these than on lists.
type PackedOccupants = u64;

fn pack(occupants: &[Occupant]) -> PackedOccupants {
    let digit = |occupant: &Occupant| occupant.map_or(0, |army| army.index() as u64 + 1);
    occupants.iter().rev().fold(0, |packed, occupant| packed << 4 | digit(occupant))
}

fn digit_at(packed: PackedOccupants, node: usize) -> u64 {
    (packed >> (4 * node)) & 15
}

fn unpack(packed: PackedOccupants, nodes: usize) -> Vec<Occupant> {
    let army = |digit: u64| Some(ArmyId::new(fit(digit.checked_sub(1)?)));
    (0..nodes).map(|node| army(digit_at(packed, node))).collect()
}

/// Every position that can be reached, by breadth-first search.
fn reachable(graph: &Adjacency, start: &[Occupant]) -> Vec<PackedOccupants> {
    let edges = graph.edges().collect_vec();
    let mut positions = vec![pack(start)];
    let mut seen = HashSet::from_iter([pack(start)]);
    let mut expanded = 0;
    while let Some(&position) = positions.get(expanded) {
        expanded += 1;
        for &(node, other) in &edges {
            let (here, there) = (digit_at(position, node), digit_at(position, other));
            if (here == 0) != (there == 0) {
                let piece = here | there;
                let moved = position ^ (piece << (4 * node)) ^ (piece << (4 * other));
                if seen.insert(moved) {
                    positions.push(moved);
                }
            }
        }
    }
    positions
}

fn any_meets(positions: &[PackedOccupants], demands: &[Demand]) -> bool {
    let wanted = pack(&demands.iter().map(|demand| demand.army()).collect_vec());
    let constrained_nodes = demands.iter().positions(|&demand| demand != Demand::Anything);
    let mask: PackedOccupants = constrained_nodes.map(|node| 15 << (4 * node)).sum();
    positions.iter().any(|position| position & mask == wanted)
}

/// Whether `build` finds legal moves to `goal`, and they end in a position that meets `demands`.
/// The `demands` are the puzzle's own, and `goal` is the stricter one that `decide` chose for them.
fn is_built(graph: &Adjacency, start: &[Occupant], goal: &[Demand], demands: &[Demand]) -> bool {
    let budget = Budget::new(&Limits::default().max_memory(1 << 30));
    let Ok(hops) = build(graph, start, goal, &budget, NO_LIMIT) else { return false };
    let mut occupants = start.to_vec();
    for Hop { from, to } in hops {
        assert!(graph.has_edge(from, to) && occupants[from].is_some() && occupants[to].is_none());
        occupants.swap(from, to);
    }
    occupants.iter().zip(demands).all(|(&occupant, demand)| demand.is_met_by(occupant))
}

/// How many goals of each kind were tried, to show that a test has met plenty of both.
#[derive(Debug, Default)]
struct GoalCounts {
    solvable: usize,
    impossible: usize,
}

/// Tries random goals: reachable ones, ones that are an exchange away from those, and shuffled
/// ones. Some of the goals have open nodes.
fn check_goals(
    rng: &mut Rng,
    graph: &Adjacency,
    start: &[Occupant],
    goals: usize,
    counts: &mut GoalCounts,
) {
    let positions = reachable(graph, start);
    for _ in 0..goals {
        let mut goal = unpack(*rng.choice(&positions).unwrap(), start.len());
        match rng.u8(..4) {
            0 => {}
            1 => rng.shuffle(&mut goal),
            _ => goal.swap(rng.usize(..start.len()), rng.usize(..start.len())),
        }
        let open_share = *rng.choice(&[0.0, 0.0, 0.3, 0.7]).unwrap();
        let demand = |&occupant: &Occupant| {
            if rng.f64() < open_share { Demand::Anything } else { Demand::exactly(occupant) }
        };
        let demands = goal.iter().map(demand).collect_vec();
        let context = || format!("{:?}\n{start:?}\n{demands:?}", graph.edges().collect_vec());
        let is_solvable = any_meets(&positions, &demands);
        match decide(graph, start, &demands, NO_LIMIT) {
            Decision::Solvable(chosen) => {
                assert!(is_solvable && is_built(graph, start, &chosen, &demands), "{}", context());
                counts.solvable += 1;
            }
            Decision::Impossible { .. } => {
                assert!(!is_solvable, "{}", context());
                // Without an empty node, the answer is too obvious to count.
                counts.impossible += usize::from(start.contains(&None));
            }
            Decision::Undecided => panic!("{}", context()),
        }
    }
}

#[test]
fn decide_agrees_with_plain_search_on_every_graph_of_up_to_seven_nodes() {
    let mut rng = Rng::with_seed(1);
    let mut counts = GoalCounts::default();
    let mut freedoms = BTreeSet::new();
    for graph in small_graphs() {
        let nodes = graph.len();
        for (empty, armies) in (0..=nodes).cartesian_product([2, 3, 7]) {
            let start = random_position(&mut rng, nodes, empty, armies);
            // Nearly all that can go wrong is on graphs with few edges.
            let goals = if graph.edge_count() <= nodes + 2 { 24 } else { 3 };
            check_goals(&mut rng, &graph, &start, goals, &mut counts);
        }
        // With one empty node, these graphs should between them have every kind of zone.
        freedoms.extend(Zoning::new(&graph, 1).zones.iter().map(|zone| zone.freedom as u8));
    }
    assert!(counts.solvable > 50_000 && counts.impossible > 5000, "{counts:?}");
    assert_eq!(freedoms.len(), 5, "each kind of `Freedom` should occur");
}

#[test]
fn decide_agrees_with_plain_search_on_sparse_graphs() {
    let mut rng = Rng::with_seed(2);
    let mut counts = GoalCounts::default();
    for _ in 0..rounds(600) {
        let nodes = rng.usize(8..=13);
        let graph = sparse_graph(&mut rng, nodes);
        let empty = rng.usize(1..=5);
        let armies = if nodes > 9 { 2 } else { rng.usize(2..=4) };
        let start = random_position(&mut rng, nodes, empty, armies);
        check_goals(&mut rng, &graph, &start, 12, &mut counts);
    }
    assert!(counts.solvable > 2000 && counts.impossible > 1000, "{counts:?}");
}

#[test]
fn a_zone_has_just_the_nodes_that_its_pieces_reach() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..rounds(300) {
        let nodes = rng.usize(3..=12);
        let graph = sparse_graph(&mut rng, nodes);
        let empty = rng.usize(..nodes.min(5));
        let mut start = random_position(&mut rng, nodes, empty, 1);
        let zoning = Zoning::new(&graph, empty);
        let members = zoning.members(&start.iter().map(Option::is_some).collect_vec());
        assert_eq!(members.iter().map(Vec::len).sum::<usize>(), nodes - empty);
        for (zone, members) in zoning.zones.iter().zip(members) {
            assert!(zone.freedom != Freedom::Stuck || members.len() == 1);
            let Some(&node) = members.first() else { continue };
            // One piece of the zone is marked, by giving it an army of its own.
            let marked = Some(ArmyId::new(1));
            let before = std::mem::replace(&mut start[node], marked);
            let marked_node =
                |position| unpack(position, nodes).iter().position(|&occupant| occupant == marked);
            let reached = reachable(&graph, &start).into_iter().filter_map(marked_node);
            assert!(
                reached.sorted_unstable().dedup().eq(zone.nodes.iter().copied().sorted_unstable())
            );
            start[node] = before;
        }
    }
}

#[test]
fn a_goal_with_too_many_choices_is_left_undecided() {
    let path = Adjacency::from_edges(5, (1..5).map(|node| (node - 1, node)));
    let [first, second] = [0, 1].map(ArmyId::new);
    let start = [Some(first), Some(second), Some(second), None, None];
    let mut demands = [Demand::Anything; 5];
    demands[2] = Demand::Army(first);
    let with_choices = |most_choices: usize| decide(&path, &start, &demands, most_choices);
    assert!(matches!(with_choices(0), Decision::Undecided));
    assert!(matches!(with_choices(100), Decision::Solvable(_)));
}

/// These graphs are too large for plain search. But a goal that is called solvable must then be
/// reached by `build`, and one that random moves have led to must not be called impossible.
#[test]
fn decisions_on_large_graphs_are_borne_out() {
    const MOST_CHOICES: usize = 100_000;
    let mut rng = Rng::with_seed(4);
    let mut built = 0;
    for _ in 0..rounds(1500) {
        let nodes = rng.usize(8..60);
        let mut edges = sparse_graph(&mut rng, nodes).edges().collect_vec();
        for _ in 0..*rng.choice(&[0, 0, 2, 10, 60]).unwrap() {
            add_random_edge(&mut rng, &mut edges, nodes);
        }
        if rng.u8(..3) == 0 {
            // A cycle through all nodes makes the graph biconnected, and often bipartite.
            let is_bipartite = rng.bool();
            edges.retain(|(a, b)| !is_bipartite || (a + b) % 2 == 1);
            edges.extend((0..nodes).map(|node| (node, (node + 1) % nodes)));
        }
        let graph = Adjacency::from_edges(nodes, edges.clone());
        let empty = *rng.choice(&[1, 1, 2, 2, 3, 4, 6, nodes / 2]).unwrap();
        let armies = *rng.choice(&[2, 5, nodes / 2, nodes - 2, nodes]).unwrap();
        let start = random_position(&mut rng, nodes, empty, armies);
        // The goal is a random walk away, and so can be reached unless exchanges follow.
        let mut goal = start.clone();
        for _ in 0..20_000 {
            let (node, other) = *rng.choice(&edges).unwrap();
            if goal[node].is_some() != goal[other].is_some() {
                goal.swap(node, other);
            }
        }
        let exchanges = rng.usize(..3);
        for _ in 0..exchanges {
            goal.swap(rng.usize(..nodes), rng.usize(..nodes));
        }
        let mut demands = goal.into_iter().map(Demand::exactly).collect_vec();
        for _ in 0..*rng.choice(&[0, 0, 2, nodes]).unwrap() {
            demands[rng.usize(..nodes)] = Demand::Anything;
        }
        let context = || format!("{edges:?}\n{start:?}\n{demands:?}");
        match decide(&graph, &start, &demands, MOST_CHOICES) {
            Decision::Solvable(goal) => {
                assert!(is_built(&graph, &start, &goal, &demands), "{}", context());
                built += 1;
            }
            Decision::Impossible { .. } => assert!(exchanges > 0, "{}", context()),
            Decision::Undecided => {}
        }
    }
    assert!(built > 1000, "{built}");
}
