//! The girth of a graph, which is the length of its shortest cycle.
//!
//! A breadth-first search from a node finds a cycle that is no longer than any through that node.
//! The node is then removed, together with the dead ends that this leaves, because no cycle runs
//! through those. So a long cycle or a tree is not searched again from each of its nodes.

use crate::board::Adjacency;

/// The girth, or `None` for a forest. The search ends early at a cycle of length `least`, which the
/// caller knows to be the shortest possible.
pub(super) fn girth(graph: &Adjacency, least: usize) -> Option<usize> {
    // Each node's degree among the nodes that remain. It is 0 for a node that has been removed.
    let mut degrees: Vec<usize> = (0..graph.len()).map(|node| graph.degree(node)).collect();
    for node in 0..graph.len() {
        if degrees[node] == 1 {
            remove(graph, &mut degrees, node);
        }
    }
    let mut shortest = usize::MAX;
    let mut depths = vec![usize::MAX; graph.len()];
    for root in 0..graph.len() {
        if degrees[root] == 0 || shortest == least {
            continue;
        }
        // Each entry is a node with its parent.
        let mut queue = vec![(root, root)];
        let mut head = 0;
        depths[root] = 0;
        while let Some(&(node, parent)) = queue.get(head)
            && 2 * depths[node] + 1 < shortest
        {
            head += 1;
            for next in graph.neighbours(node).filter(|&next| next != parent && degrees[next] > 0) {
                if depths[next] == usize::MAX {
                    depths[next] = depths[node] + 1;
                    queue.push((next, node));
                } else {
                    shortest = shortest.min(depths[node] + depths[next] + 1);
                }
            }
        }
        for (node, _) in queue {
            depths[node] = usize::MAX;
        }
        remove(graph, &mut degrees, root);
    }
    (shortest < usize::MAX).then_some(shortest)
}

/// Removes a node, and every dead end that this leaves.
fn remove(graph: &Adjacency, degrees: &mut [usize], node: usize) {
    let mut to_remove = vec![node];
    while let Some(node) = to_remove.pop() {
        degrees[node] = 0;
        for next in graph.neighbours(node) {
            degrees[next] = degrees[next].saturating_sub(1);
            if degrees[next] == 1 {
                to_remove.push(next);
            }
        }
    }
}
