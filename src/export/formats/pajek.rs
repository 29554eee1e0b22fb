//! Pajek's `.net`: a numbered list of vertices, and then the edges as pairs of those numbers.
//!
//! The fields of a line are told apart by their order, and attributes come last. So every field
//! before them must be written: a vertex's coordinates and shape, and an edge's weight.

use std::io::{self, Write};

use itertools::Itertools;

use crate::export::graph::{AttributedGraph, AttributedNode, Attributes, unquoted};
use crate::graph::Point;
use crate::number::float;

pub(in crate::export) fn write(graph: &AttributedGraph, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "*vertices {}", graph.nodes.len())?;
    for (number, (node, Point { x, y })) in (1..).zip(graph.nodes.iter().zip(coordinates(graph))) {
        let (name, attributes) = (quote(&node.id), keys_and_values(&node.attributes));
        writeln!(out, "{number} {name} {x:.6} {y:.6} ellipse{attributes}")?;
    }
    let section = if graph.is_directed { "arcs" } else { "edges" };
    writeln!(out, "*{section} {}", graph.edges.len())?;
    for edge in &graph.edges {
        let [from, to] = edge.ends.map(|index| index + 1);
        let weight = if edge.attributes.is_empty() { "" } else { " 1" };
        writeln!(out, "{from} {to}{weight}{}", keys_and_values(&edge.attributes))?;
    }
    Ok(())
}

/// Each node's coordinates, from 0 to 1, with `y` growing downwards. A square's come from its
/// place. Positions have no places, so they are spread evenly along a row for each depth.
fn coordinates(graph: &AttributedGraph) -> Vec<Point> {
    let places = graph.nodes.iter().filter_map(|node| node.place);
    let side = places.map(|place| place.x.max(place.y)).fold(1.0, f64::max) + 1.0;
    let row_lengths = graph.nodes.iter().counts_by(|node| node.depth);
    let mut placed_in_row = vec![0; row_lengths.len()];
    let locate = |node: &AttributedNode| {
        if let Some(place) = node.place {
            return Point::new(place.x / side, 1.0 - place.y / side);
        }
        placed_in_row[node.depth] += 1;
        let across = float(placed_in_row[node.depth]) / float(row_lengths[&node.depth] + 1);
        Point::new(across, float(node.depth + 1) / float(row_lengths.len() + 1))
    };
    graph.nodes.iter().map(locate).collect()
}

/// Such as ` name "a1" file "1"`. `x` and `y` are left out, since a vertex has its coordinates.
fn keys_and_values(attributes: &Attributes) -> String {
    attributes
        .iter()
        .filter(|(key, _)| !["x", "y"].contains(key))
        .map(|(key, value)| format!(" {key} {}", quote(&unquoted(value))))
        .join("")
}

/// Puts text in double quotes. Pajek writes `"`, `&`, `\` and anything but printable ASCII as a
/// character reference, such as `&#34;`.
fn quote(text: &str) -> String {
    let escape = |letter: char| match letter {
        ' '..='~' if !"\"&\\".contains(letter) => letter.to_string(),
        _ => format!("&#{};", u32::from(letter)),
    };
    format!("\"{}\"", text.chars().map(escape).join(""))
}
