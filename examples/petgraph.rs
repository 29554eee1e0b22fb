//! Takes a puzzle's move graph and runs petgraph's algorithms on it.

use kgraph::Setup;
use kgraph::petgraph::algo::{astar, is_cyclic_undirected};
use kgraph::petgraph::graph::NodeIndex;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let setup = Setup::read(include_bytes!("../puzzles/four_knights.toml"))?;
    let graph = setup.move_graph()?;
    println!("The graph has a cycle: {}", is_cyclic_undirected(&graph));

    // A node's index is the index of its square on the board, and its weight is that square.
    let node = |name: &str| setup.board().index_of(name.parse().ok()?).map(NodeIndex::new);
    let (from, to) = node("c3").zip(node("c1")).ok_or("no such square")?;
    // Every move costs 1, and A* is given no estimate of the distance left.
    let (length, path) = astar(&graph, from, |node| node == to, |_| 1, |_| 0).ok_or("no path")?;
    let names: Vec<String> = path.into_iter().map(|node| graph[node].to_string()).collect();
    println!("From end to end takes {length} moves: {}", names.join("-"));
    Ok(())
}
