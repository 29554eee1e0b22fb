//! The length of a shortest cycle.

use crate::board::Adjacency;

/// `None` for a forest. No cycle is shorter than `least`.
pub(super) fn girth(graph: &Adjacency, least: usize) -> Option<usize> {
    // A node's degree among the nodes that could still be on an unmeasured cycle; 0 for the rest.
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
    let mut doomed = vec![node];
    while let Some(node) = doomed.pop() {
        degrees[node] = 0;
        for next in graph.neighbours(node) {
            degrees[next] = degrees[next].saturating_sub(1);
            if degrees[next] == 1 {
                doomed.push(next);
            }
        }
    }
}
