//! Whether a small graph can be drawn without crossings (Demoucron, Malgrange and Pertuiset).
//!
//! A graph is planar just if each of its biconnected components is. Such a component is drawn one
//! path at a time, and each path splits a face in two. What is not drawn yet falls into
//! *fragments*. Each fragment must go inside one face, which has all the drawn nodes that the
//! fragment is attached to. If it has no such face, the graph is not planar. Drawing a path of the
//! fragment with the fewest such faces is never a mistake.

use crate::board::{Adjacency, flood};
use crate::number::ones;

/// A set of nodes, with one bit for each.
type NodeBits = u64;

/// The graph may have up to 64 nodes.
pub(super) fn is_planar(graph: &Adjacency) -> bool {
    // Every graph of up to four nodes is planar.
    let mut blocks = graph.blocks().into_iter().filter(|block| block.len() > 4);
    blocks.all(|block| embed(&graph.subgraph(&block)).is_some())
}

/// Either one undrawn edge between drawn nodes, or a connected set of undrawn nodes with all their
/// edges.
struct Fragment {
    /// The drawn nodes that it touches.
    attached: NodeBits,
    /// Its undrawn nodes.
    inside: NodeBits,
}

fn set_of(nodes: impl IntoIterator<Item = usize>) -> NodeBits {
    nodes.into_iter().fold(0, |set, node| set | 1 << node)
}

/// The faces of a drawing of a biconnected graph, each as the cycle round it. `None` if the graph
/// is not planar.
fn embed(graph: &Adjacency) -> Option<Vec<Vec<usize>>> {
    // For each node, the neighbours that its undrawn edges lead to.
    let mut undrawn: Vec<NodeBits> =
        graph.nodes().map(|node| set_of(graph.neighbours(node))).collect();
    // The drawing begins as one edge, with one face around it.
    let mut path = vec![0, graph.neighbour(0, 0)?];
    let mut faces = vec![path.clone()];
    let mut drawn = 0;
    loop {
        for pair in path.windows(2) {
            undrawn[pair[0]] &= !(1 << pair[1]);
            undrawn[pair[1]] &= !(1 << pair[0]);
        }
        drawn |= set_of(path);
        let corners: Vec<NodeBits> =
            faces.iter().map(|face| set_of(face.iter().copied())).collect();
        let fitting_faces = |attached: NodeBits| {
            let corners = &corners;
            (0..corners.len()).filter(move |&face| corners[face] & attached == attached)
        };
        let fragments = fragments(&undrawn, drawn).into_iter();
        let Some(fragment) =
            fragments.min_by_key(|fragment| fitting_faces(fragment.attached).count())
        else {
            return Some(faces);
        };
        let mut face = faces.swap_remove(fitting_faces(fragment.attached).next()?);
        path = path_through(&undrawn, &fragment)?;
        // Each new face is one side of the old face, closed by the path.
        let first = face.iter().position(|&node| node == path[0])?;
        face.rotate_left(first);
        let last = face.iter().position(|node| Some(node) == path.last())?;
        faces.push(face[1..last].iter().chain(path.iter().rev()).copied().collect());
        faces.push(face[last + 1..].iter().chain(&path).copied().collect());
    }
}

fn fragments(undrawn: &[NodeBits], drawn: NodeBits) -> Vec<Fragment> {
    let mut fragments = Vec::new();
    let mut seen = drawn;
    for node in 0..undrawn.len() {
        if drawn >> node & 1 == 1 {
            let others = ones(undrawn[node] & drawn).filter(|&other| other < node);
            fragments.extend(
                others.map(|other| Fragment { attached: set_of([node, other]), inside: 0 }),
            );
        } else if seen >> node & 1 == 0 {
            let inside = flood(node, |at| undrawn[at] & !drawn);
            let attached = ones(inside).fold(0, |near, at| near | undrawn[at]) & drawn;
            fragments.push(Fragment { attached, inside });
            seen |= inside;
        }
    }
    fragments
}

/// A path through the fragment from one drawn node to another, by depth-first search.
fn path_through(
    undrawn: &[NodeBits],
    &Fragment { attached, inside }: &Fragment,
) -> Option<Vec<usize>> {
    if inside == 0 {
        return Some(ones(attached).collect());
    }
    let mut path = vec![ones(attached).next()?];
    let mut unvisited = inside;
    loop {
        let near = undrawn[*path.last()?];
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
