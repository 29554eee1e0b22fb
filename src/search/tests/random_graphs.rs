//! Random puzzles on graphs, in shapes that no grid has: odd cycles, isolated vertices, high
//! degrees, and the exception to Wilson's theorem.

use std::fmt::Write;

use fastrand::Rng;
use itertools::Itertools;

struct RandomGraph {
    vertices: usize,
    edges: Vec<[usize; 2]>,
}

/// A puzzle on any graph, with few enough pieces for the oracle. It has no `[rules]` yet.
pub fn any_graph_file(rng: &mut Rng) -> String {
    let graph = match rng.usize(..8) {
        0 | 1 => sparse_graph(rng),
        // A hub with more neighbours than fit a bitboard.
        2 => {
            let vertices = rng.usize(66..80);
            let rim = (1..vertices - 1).filter(|_| rng.bool()).map(|vertex| [vertex, vertex + 1]);
            let edges = (1..vertices).map(|vertex| [0, vertex]).chain(rim).collect();
            RandomGraph { vertices, edges }
        }
        _ => {
            let vertices = rng.usize(3..15);
            let density = rng.choice([0.15, 0.3, 0.5, 0.95]).unwrap();
            let pairs = (0..vertices).array_combinations();
            RandomGraph { vertices, edges: pairs.filter(|_| rng.f64() < density).collect() }
        }
    };
    let armies = ["Ww", "WWww", "WWww", "WWWwww", "WAwa", "WWwwX", "WACwac", "WWWWwwww"];
    let pieces = if graph.vertices > 64 { "W" } else { rng.choice(armies).unwrap() };
    let is_swap = graph.vertices <= 64 && rng.bool();
    file(rng, &graph, pieces, is_swap)
}

/// A crowded puzzle on a tree with a few more edges, or on Wilson's graph. It has no `[rules]` yet.
pub fn narrow_graph_file(rng: &mut Rng) -> String {
    if rng.usize(..6) == 0 {
        // A hexagon with a hub between two opposite corners, and at times a tail.
        let mut edges = (0..6).map(|corner| [corner, (corner + 1) % 6]).collect_vec();
        edges.extend([[0, 6], [3, 6]]);
        let has_tail = rng.usize(..4) == 0;
        edges.extend(has_tail.then(|| [rng.usize(..7), 7]));
        let graph = RandomGraph { vertices: 7 + usize::from(has_tail), edges };
        let pieces = rng.choice(["WwAaCc", "WwAaCc", "WWAaCc"]).unwrap();
        return file(rng, &graph, &(pieces.to_owned() + &"W".repeat(has_tail.into())), false);
    }
    let graph = sparse_graph(rng);
    let count = graph.vertices - rng.usize(1..4);
    let kinds = rng.choice(["Ww", "Ww", "Www", "WwA", "WwAa", "WwAaCc", "WWwwX"]).unwrap();
    file(rng, &graph, &kinds.chars().cycle().take(count).collect::<String>(), false)
}

/// A tree with up to three more edges.
fn sparse_graph(rng: &mut Rng) -> RandomGraph {
    let vertices = rng.usize(5..12);
    // Most vertices are joined to the one before, which makes corridors.
    let mut parent = |vertex: usize| if rng.bool() { vertex - 1 } else { rng.usize(..vertex) };
    let mut edges = (1..vertices).map(|vertex| [parent(vertex), vertex]).collect_vec();
    for _ in 0..rng.usize(..4) {
        let one = rng.usize(1..vertices);
        edges.push([rng.usize(..one), one]);
    }
    RandomGraph { vertices, edges }
}

/// Capitals are white pieces and small letters black ones, and `X` never moves. Unless the puzzle
/// `is_swap`, the goal is the start shuffled, and at times leaves some vertices open.
fn file(rng: &mut Rng, graph: &RandomGraph, pieces: &str, is_swap: bool) -> String {
    let mut start = pieces.chars().chain(std::iter::repeat('.')).take(graph.vertices).collect_vec();
    rng.shuffle(&mut start);
    let mut order = (0..graph.vertices).collect_vec();
    rng.shuffle(&mut order);
    let mut text = format!("start = '{}'\n", placement(&start));
    if !is_swap {
        let movable = start.iter().positions(|&content| content != 'X').collect_vec();
        let mut goal = start.clone();
        for &vertex in &movable {
            goal.swap(vertex, *rng.choice(&movable).unwrap());
        }
        for _ in 0..rng.choice([0, 0, 3]).unwrap() {
            goal[rng.usize(..graph.vertices)] = '?';
        }
        writeln!(text, "goal = '{}'", placement(&goal)).unwrap();
    }
    writeln!(text, "[graph]\nvertices = {order:?}\nedges = {:?}\n[pieces]", graph.edges).unwrap();
    for (white, black) in [('W', 'w'), ('A', 'a'), ('C', 'c')] {
        writeln!(text, "{white}.color = 'white'\n{black}.color = 'black'").unwrap();
    }
    let color = if rng.bool() { ", color = 'white'" } else { "" };
    writeln!(text, "X = {{ moves = 'none'{color} }}").unwrap();
    text
}

fn placement(contents: &[char]) -> String {
    contents.iter().enumerate().map(|(vertex, symbol)| format!("{symbol}={vertex}")).join(" ")
}
