//! Whether a small graph can be drawn without crossings (Demoucron, Malgrange and Pertuiset).
//!
//! A cycle is drawn first. Each part that is left must go inside one face that has all the nodes it
//! is attached to. Drawing a path of the part with the fewest such faces is never a mistake.

use crate::board::{Adjacency, flood};
use crate::number::ones;

/// For a graph of up to 64 nodes.
pub(super) fn is_planar(graph: &Adjacency) -> bool {
    let mut blocks = graph.blocks().into_iter().filter(|block| block.len() > 4);
    blocks.all(|block| embed(&graph.subgraph(&block)).is_some())
}

/// A part of the graph that is not drawn yet: one edge, or the nodes `inside` with their edges.
struct Fragment {
    attached: u64,
    inside: u64,
}

fn set_of(nodes: impl IntoIterator<Item = usize>) -> u64 {
    nodes.into_iter().fold(0, |set, node| set | 1 << node)
}

/// The faces of a drawing of a biconnected graph, each as the cycle round it.
fn embed(graph: &Adjacency) -> Option<Vec<Vec<usize>>> {
    // The edges that are not drawn yet. The first is drawn as a face of its own.
    let mut left: Vec<u64> = graph.nodes().map(|node| set_of(graph.neighbours(node))).collect();
    let mut path = vec![0, graph.neighbour(0, 0)?];
    let mut faces = vec![path.clone()];
    let mut drawn = 0;
    loop {
        for pair in path.windows(2) {
            left[pair[0]] &= !(1 << pair[1]);
            left[pair[1]] &= !(1 << pair[0]);
        }
        drawn |= set_of(path);
        let corners: Vec<u64> = faces.iter().map(|face| set_of(face.iter().copied())).collect();
        let homes = |attached: u64| {
            let corners = &corners;
            (0..corners.len()).filter(move |&face| corners[face] & attached == attached)
        };
        let fragments = fragments(&left, drawn).into_iter();
        let Some(fragment) = fragments.min_by_key(|fragment| homes(fragment.attached).count())
        else {
            return Some(faces);
        };
        let mut face = faces.swap_remove(homes(fragment.attached).next()?);
        path = path_through(&left, &fragment)?;
        let first = face.iter().position(|&node| node == path[0])?;
        face.rotate_left(first);
        let last = face.iter().position(|node| Some(node) == path.last())?;
        faces.push(face[1..last].iter().chain(path.iter().rev()).copied().collect());
        faces.push(face[last + 1..].iter().chain(&path).copied().collect());
    }
}

fn fragments(left: &[u64], drawn: u64) -> Vec<Fragment> {
    let mut fragments = Vec::new();
    let mut seen = drawn;
    for node in 0..left.len() {
        if drawn >> node & 1 == 1 {
            let others = ones(left[node] & drawn).filter(|&other| other < node);
            fragments.extend(
                others.map(|other| Fragment { attached: set_of([node, other]), inside: 0 }),
            );
        } else if seen >> node & 1 == 0 {
            let inside = flood(node, |at| left[at] & !drawn);
            let attached = ones(inside).fold(0, |near, at| near | left[at]) & drawn;
            fragments.push(Fragment { attached, inside });
            seen |= inside;
        }
    }
    fragments
}

/// A path through the fragment from one drawn node to another.
fn path_through(left: &[u64], &Fragment { attached, inside }: &Fragment) -> Option<Vec<usize>> {
    if inside == 0 {
        return Some(ones(attached).collect());
    }
    let mut path = vec![ones(attached).next()?];
    let mut unvisited = inside;
    loop {
        let near = left[*path.last()?];
        if let Some(end) = ones(near & attached).find(|&end| path.len() > 1 && end != path[0]) {
            path.push(end);
            return Some(path);
        }
        if let Some(next) = ones(near & unvisited).next() {
            unvisited ^= 1 << next;
            path.push(next);
        } else {
            path.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    /// The numbers of labelled planar graphs are OEIS A066537.
    #[test]
    fn it_counts_the_planar_graphs_on_up_to_six_nodes() {
        for (nodes, planar) in [(4, 64), (5, 1023), (6, 32_071)] {
            let pairs = (0..nodes).array_combinations().map(|[a, b]| (a, b)).collect_vec();
            let graph =
                |chosen: u64| Adjacency::from_edges(nodes, ones(chosen).map(|pair| pairs[pair]));
            assert_eq!(
                (0..1 << pairs.len()).filter(|&chosen| is_planar(&graph(chosen))).count(),
                planar
            );
        }
    }

    #[test]
    fn a_largest_planar_subgraph_of_a_clique_has_eulers_number_of_edges() {
        let mut rng = fastrand::Rng::with_seed(1);
        for nodes in 5..30 {
            let mut pairs = (0..nodes).array_combinations().map(|[a, b]| (a, b)).collect_vec();
            rng.shuffle(&mut pairs);
            let mut edges = Vec::new();
            for pair in pairs {
                edges.push(pair);
                if !is_planar(&Adjacency::from_edges(nodes, edges.iter().copied())) {
                    edges.pop();
                }
            }
            assert_eq!(edges.len(), 3 * nodes - 6);
        }
    }
}
