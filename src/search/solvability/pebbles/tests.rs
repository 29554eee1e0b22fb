//! The rule and the constructions against plain search on bare graphs.

use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;
use itertools::Itertools;

use super::{Content, Decision, Freedom, Zoning, build, decide};
use crate::board::{Adjacency, Node};
use crate::limits::{Budget, Limits};
use crate::search::model::{ArmyId, Demand};
use crate::search::tests::rounds;

/// One of each connected graph of up to seven nodes, up to renaming.
fn small_graphs() -> Vec<Adjacency> {
    let mut graphs: Vec<(usize, Vec<(usize, usize)>)> = vec![(1, Vec::new())];
    let mut first_of_size = 0;
    for nodes in 2..=7 {
        let renamings = (0..nodes).permutations(nodes).collect_vec();
        let mut seen = HashSet::new();
        let smaller = graphs[first_of_size..].to_vec();
        first_of_size = graphs.len();
        // Every connected graph has a node that it stays connected without.
        for ((_, edges), subset) in smaller.iter().cartesian_product(1..1 << (nodes - 1)) {
            let added = crate::number::ones(subset).map(|node| (node, nodes - 1));
            let edges = edges.iter().copied().chain(added).collect_vec();
            let code = |name: &Vec<usize>| {
                let bit = |&(a, b): &(usize, usize)| {
                    1 << (7 * name[a].min(name[b]) + name[a].max(name[b]))
                };
                edges.iter().map(bit).sum::<u64>()
            };
            if !seen.contains(&code(&renamings[0])) {
                seen.extend(renamings.iter().map(code));
                graphs.push((nodes, edges));
            }
        }
    }
    assert_eq!(graphs.len(), 1 + 1 + 2 + 6 + 21 + 112 + 853);
    graphs.into_iter().map(|(nodes, edges)| Adjacency::from_edges(nodes, edges)).collect()
}

/// A tree with long corridors, and up to three more edges.
fn sparse_graph(rng: &mut Rng, nodes: usize) -> Adjacency {
    let parent = |node: usize| (if rng.u8(..3) == 0 { rng.usize(..node) } else { node - 1 }, node);
    let mut edges = (1..nodes).map(parent).collect_vec();
    for _ in 0..rng.usize(..=3) {
        edges.extend(Some((rng.usize(..nodes), rng.usize(..nodes))).filter(|(a, b)| a != b));
    }
    Adjacency::from_edges(nodes, edges)
}

fn scattered(rng: &mut Rng, nodes: usize, empty: usize, armies: usize) -> Vec<Content> {
    let pieces = (0..nodes - empty).map(|piece| Some(ArmyId::new(piece % armies)));
    let mut contents = pieces.chain(vec![None; empty]).collect_vec();
    rng.shuffle(&mut contents);
    contents
}

fn reachable(graph: &Adjacency, start: &[Content]) -> Vec<Vec<Content>> {
    let mut seen = foldhash::HashSet::from_iter([start.to_vec()]);
    let mut all = vec![start.to_vec()];
    let mut done = 0;
    while let Some(contents) = all.get(done).cloned() {
        done += 1;
        for (node, other) in graph.edges() {
            if contents[node].is_some() != contents[other].is_some() {
                let mut moved = contents.clone();
                moved.swap(node, other);
                if seen.insert(moved.clone()) {
                    all.push(moved);
                }
            }
        }
    }
    all
}

fn meets(contents: &[Content], demands: &[Demand]) -> bool {
    contents.iter().zip(demands).all(|(&content, demand)| demand.is_met_by(content))
}

fn is_built(graph: &Adjacency, start: &[Content], goal: &[Demand], demands: &[Demand]) -> bool {
    let budget = Budget::new(&Limits::default().max_memory(1 << 30));
    let Ok(hops) = build(graph, start, goal, &budget, usize::MAX) else { return false };
    let mut contents = start.to_vec();
    for (from, to) in hops {
        assert!(graph.has_edge(from, to) && contents[from].is_some() && contents[to].is_none());
        contents.swap(from, to);
    }
    meets(&contents, demands)
}

/// Tries goals near and far, whole and partial. Returns how many were solvable and how many not.
fn check(rng: &mut Rng, graph: &Adjacency, start: &[Content], goals: usize) -> [usize; 2] {
    let all = reachable(graph, start);
    let mut verdicts = [0, 0];
    for _ in 0..goals {
        let mut goal = rng.choice(&all).unwrap().clone();
        match rng.u8(..4) {
            0 => {}
            1 => rng.shuffle(&mut goal),
            _ => goal.swap(rng.usize(..start.len()), rng.usize(..start.len())),
        }
        let open_share = *rng.choice(&[0.0, 0.0, 0.3, 0.7]).unwrap();
        let demand = |&content: &Content| {
            if rng.f64() < open_share { Demand::Anything } else { Demand::exactly(content) }
        };
        let demands = goal.iter().map(demand).collect_vec();
        let context = || format!("{:?}\n{start:?}\n{demands:?}", graph.edges().collect_vec());
        let is_solvable = all.iter().any(|contents| meets(contents, &demands));
        match decide(graph, start, &demands, usize::MAX) {
            Decision::Solvable(goal) => {
                assert!(is_solvable && is_built(graph, start, &goal, &demands), "{}", context());
            }
            Decision::Impossible(..) => assert!(!is_solvable, "{}", context()),
            Decision::Undecided => panic!("{}", context()),
        }
        verdicts[usize::from(!is_solvable)] += 1;
    }
    verdicts
}

#[test]
fn the_rule_agrees_with_plain_search_on_every_graph_of_up_to_seven_nodes() {
    let mut rng = Rng::with_seed(1);
    let mut verdicts = [0, 0];
    let mut freedoms = BTreeSet::new();
    for graph in small_graphs() {
        let nodes = graph.len();
        for (empty, armies) in (0..=nodes).cartesian_product([2, 3, 7]) {
            let start = scattered(&mut rng, nodes, empty, armies);
            // Nearly all that can go wrong is on graphs with few edges.
            let goals = if graph.edge_count() <= nodes + 2 { 24 } else { 3 };
            let [solvable, impossible] = check(&mut rng, &graph, &start, goals);
            verdicts = [verdicts[0] + solvable, verdicts[1] + impossible * empty.min(1)];
        }
        freedoms.extend(Zoning::new(&graph, 1).zones.iter().map(|zone| zone.freedom as u8));
    }
    assert!(verdicts[0] > 50_000 && verdicts[1] > 5000, "{verdicts:?}");
    assert_eq!(freedoms.len(), 5);
}

#[test]
fn the_rule_agrees_with_plain_search_on_sparse_graphs() {
    let mut rng = Rng::with_seed(2);
    let mut verdicts = [0, 0];
    for _ in 0..rounds(600) {
        let nodes = rng.usize(8..=13);
        let graph = sparse_graph(&mut rng, nodes);
        let empty = rng.usize(1..=5);
        let armies = if nodes > 9 { 2 } else { rng.usize(2..=4) };
        let start = scattered(&mut rng, nodes, empty, armies);
        let [solvable, impossible] = check(&mut rng, &graph, &start, 12);
        verdicts = [verdicts[0] + solvable, verdicts[1] + impossible];
    }
    assert!(verdicts[0] > 2000 && verdicts[1] > 1000, "{verdicts:?}");
}

#[test]
fn a_zone_has_just_the_nodes_that_its_pieces_reach() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..rounds(300) {
        let nodes = rng.usize(3..=12);
        let graph = sparse_graph(&mut rng, nodes);
        let empty = rng.usize(..nodes.min(5));
        let mut start = scattered(&mut rng, nodes, empty, 1);
        let zoning = Zoning::new(&graph, empty);
        let members = zoning.members(&start.iter().map(Option::is_some).collect_vec());
        assert_eq!(members.iter().map(Vec::len).sum::<usize>(), nodes - empty);
        for (zone, members) in zoning.zones.iter().zip(members) {
            assert!(zone.freedom != Freedom::Stuck || members.len() == 1);
            let Some(&node) = members.first() else { continue };
            let hero = Some(ArmyId::new(1));
            let before = std::mem::replace(&mut start[node], hero);
            let places = reachable(&graph, &start);
            let places = places.iter().filter_map(|all| all.iter().position(|&one| one == hero));
            assert!(places.sorted().dedup().eq(zone.nodes.iter().copied().sorted()));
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
    assert!(matches!(decide(&path, &start, &demands, 0), Decision::Undecided));
    assert!(matches!(decide(&path, &start, &demands, 100), Decision::Solvable(_)));
}

#[test]
fn whatever_the_rule_allows_on_large_graphs_is_built_and_no_random_walk_is_refused() {
    let mut rng = Rng::with_seed(4);
    let mut built = 0;
    for _ in 0..rounds(1500) {
        let nodes = rng.usize(8..60);
        let mut edges = sparse_graph(&mut rng, nodes).edges().collect_vec();
        for _ in 0..*rng.choice(&[0, 0, 2, 10, 60]).unwrap() {
            edges.extend(Some((rng.usize(..nodes), rng.usize(..nodes))).filter(|(a, b)| a != b));
        }
        if rng.u8(..3) == 0 {
            // One block, and often a bipartite one.
            let is_bipartite = rng.bool();
            edges.retain(|(a, b)| !is_bipartite || (a + b) % 2 == 1);
            edges.extend((0..nodes).map(|node| (node, (node + 1) % nodes)));
        }
        let graph = Adjacency::from_edges(nodes, edges.clone());
        let empty = *rng.choice(&[1, 1, 2, 2, 3, 4, 6, nodes / 2]).unwrap();
        let armies = *rng.choice(&[2, 5, nodes / 2, nodes - 2, nodes]).unwrap();
        let start = scattered(&mut rng, nodes, empty, armies);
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
        match decide(&graph, &start, &demands, 100_000) {
            Decision::Solvable(goal) => {
                assert!(is_built(&graph, &start, &goal, &demands), "{}", context());
                built += 1;
            }
            Decision::Impossible(..) => assert!(exchanges > 0, "{}", context()),
            Decision::Undecided => {}
        }
    }
    assert!(built > 1000, "{built}");
}
