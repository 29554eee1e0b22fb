//! Pajek's `.net`.

use std::io::{self, Write};

use itertools::Itertools;

use super::network::{AttributedGraph, Attributes, Vertex, plain};
use crate::number::float;

/// Pajek writes quotes, and all that is not plain ASCII, as character references.
fn quoted(text: &str) -> String {
    let escaped = |letter: char| match letter {
        ' '..='~' if !"\"&\\".contains(letter) => letter.to_string(),
        _ => format!("&#{};", u32::from(letter)),
    };
    format!("\"{}\"", text.chars().map(escaped).join(""))
}

/// From 0 to 1, downwards. Readers find a vertex's attributes after its coordinates, so positions
/// get some too: a row for each depth.
fn coordinates(network: &AttributedGraph) -> Vec<(f64, f64)> {
    let places = network.nodes.iter().filter_map(|node| node.place);
    let size = places.map(|place| place.x.max(place.y)).fold(1.0, f64::max) + 1.0;
    let widths = network.nodes.iter().counts_by(|node| node.depth);
    let mut filled = vec![0; widths.len()];
    let place = |node: &Vertex| {
        filled[node.depth] += 1;
        let across = float(filled[node.depth]) / float(widths[&node.depth] + 1);
        let down = float(node.depth + 1) / float(widths.len() + 1);
        node.place.map_or((across, down), |place| (place.x / size, 1.0 - place.y / size))
    };
    network.nodes.iter().map(place).collect()
}

fn pairs(attributes: &Attributes) -> String {
    attributes
        .iter()
        .filter(|(key, _)| !["x", "y"].contains(key))
        .map(|(key, value)| format!(" {key} {}", quoted(&plain(value))))
        .join("")
}

pub(super) fn write(network: &AttributedGraph, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "*vertices {}", network.nodes.len())?;
    for (index, (node, (x, y))) in network.nodes.iter().zip(coordinates(network)).enumerate() {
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
