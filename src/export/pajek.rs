//! Pajek's `.net`.

use std::io::{self, Write};

use itertools::Itertools;

use super::network::{Attributes, Network, plain};

/// Pajek itself has no escapes; these are the ones that networkx reads.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn pairs(attributes: &Attributes) -> String {
    attributes
        .iter()
        .filter(|(key, _)| !["x", "y"].contains(key))
        .map(|(key, value)| format!(" {key} {}", quoted(&plain(value))))
        .join("")
}

pub(super) fn write(network: &Network, out: &mut dyn Write) -> io::Result<()> {
    // Coordinates run from 0 to 1, downwards.
    let size = network
        .nodes
        .iter()
        .filter_map(|node| node.place)
        .map(|place| place.x.max(place.y))
        .fold(1.0, f64::max)
        + 1.0;
    writeln!(out, "*vertices {}", network.nodes.len())?;
    for (index, node) in network.nodes.iter().enumerate() {
        let (x, y) = node.place.map_or((0.5, 0.5), |place| (place.x / size, 1.0 - place.y / size));
        writeln!(
            out,
            "{} {} {x:.6} {y:.6} ellipse{}",
            index + 1,
            quoted(&node.id),
            pairs(&node.attributes)
        )?;
    }
    writeln!(
        out,
        "*{} {}",
        if network.is_directed { "arcs" } else { "edges" },
        network.edges.len()
    )?;
    for edge in &network.edges {
        let weight = if edge.attributes.is_empty() { "" } else { " 1" };
        writeln!(
            out,
            "{} {}{weight}{}",
            edge.ends[0] + 1,
            edge.ends[1] + 1,
            pairs(&edge.attributes)
        )?;
    }
    Ok(())
}
