//! Graphviz's DOT. Besides the attributes, it has the colours, labels and places for a drawing.

use std::io::{self, Write};

use itertools::Itertools;

use crate::export::graph::{
    AttributedEdge, AttributedGraph, AttributedNode, Attributes, NodeRole, unquoted,
};
use crate::markup::one_line;
use crate::number::float;
use crate::palette::Rgb;
use crate::puzzle::Color;

/// Graphviz refuses a string of more than 16 kB, so a longer title is cut short.
const MAX_TITLE_CHARACTERS: usize = 1000;

pub(in crate::export) fn write(graph: &AttributedGraph, out: &mut dyn Write) -> io::Result<()> {
    let (keyword, arrow) = if graph.is_directed { ("digraph", "->") } else { ("graph", "--") };
    writeln!(out, "{keyword} kgraph {{")?;
    write_defaults(graph, out)?;
    let spread = spread(graph);
    for node in &graph.nodes {
        writeln!(out, "  \"{}\" [{}];", escape(&node.id), node_settings(node, spread).join(", "))?;
    }
    for edge in &graph.edges {
        let [from, to] = graph.ids_of_ends(edge).map(escape);
        let settings = edge_settings(edge).join(", ");
        let list = if settings.is_empty() { settings } else { format!(" [{settings}]") };
        writeln!(out, "  \"{from}\" {arrow} \"{to}\"{list};")?;
    }
    writeln!(out, "}}")
}

/// The inches between places that are 1 apart. Long names make wide nodes, which need more room.
fn spread(graph: &AttributedGraph) -> f64 {
    const CHARACTERS_PER_INCH: usize = 5;
    let lines = graph.nodes.iter().filter(|_| graph.has_users_names).flat_map(|node| &node.caption);
    float(lines.map(|line| line.chars().count().div_ceil(CHARACTERS_PER_INCH)).fold(1, usize::max))
}

/// Writes the settings of the graph itself, and those that all nodes and all edges share.
fn write_defaults(graph: &AttributedGraph, out: &mut dyn Write) -> io::Result<()> {
    // Squares have places, and neato keeps nodes where `pos` pins them, as the default engine does
    // not. Positions have none, and sfdp can place thousands of free nodes.
    let has_places = graph.nodes.iter().all(|node| node.place.is_some());
    let (engine, node_shape) = if has_places && graph.has_users_names {
        ("neato", "width=0.68, height=0.68, margin=0, fontsize=14, fontname=\"sans-serif\"")
    } else if has_places {
        ("neato", "shape=circle, fixedsize=true, width=0.68, fontsize=14, fontname=\"sans-serif\"")
    } else {
        (
            "sfdp, overlap=prism",
            "shape=box, width=0, height=0, margin=0.04, fontsize=8, fontname=\"monospace\"",
        )
    };
    writeln!(
        out,
        "  graph [layout={engine}, outputorder=edgesfirst, pad=0.25, labelloc=t, fontsize=20, \
         fontname=\"sans-serif\"];"
    )?;
    if let Some(title) = &graph.title {
        let title: String = title.chars().take(MAX_TITLE_CHARACTERS).collect();
        // A blank second line sets the title off from the graph.
        writeln!(out, "  label=\"{}\\n \";", escape_label(&title))?;
    }
    let grey = Rgb::EDGE;
    writeln!(out, "  node [{node_shape}, style=filled, color=\"{grey}\"];")?;
    writeln!(out, "  edge [color=\"{grey}\", penwidth=1.6];")
}

fn node_settings(node: &AttributedNode, spread: f64) -> Vec<String> {
    let caption = node.caption.iter().map(|line| escape_label(line)).join("\\n");
    let mut settings = vec![format!("label=\"{caption}\"")];
    // The `!` pins the node to its place.
    let place = node.place.map(|place| place * spread);
    settings.extend(place.map(|place| format!("pos=\"{},{}!\"", place.x, place.y)));
    let (fill, text) = match node.role {
        NodeRole::EmptySquare(fill) => (fill, Rgb::INK),
        NodeRole::OccupiedSquare(color) => (Rgb::of_piece(color), Rgb::on_piece(color)),
        NodeRole::StartPosition => (Rgb::INK, Rgb::PAPER),
        NodeRole::GoalPosition => (Rgb::ACCENT, Rgb::PAPER),
        NodeRole::PositionOnSolution => (Rgb::YELLOW, Rgb::INK),
        NodeRole::OtherPosition => (Rgb::PAPER, Rgb::INK),
    };
    settings.push(format!("fillcolor=\"{fill}\", fontcolor=\"{text}\""));
    if let NodeRole::OccupiedSquare(color) = node.role {
        settings.push("penwidth=2".into());
        if color != Some(Color::Black) {
            settings.push(format!("color=\"{}\"", Rgb::INK));
        }
    }
    settings.extend(attribute_settings(&node.attributes));
    settings
}

fn edge_settings(edge: &AttributedEdge) -> Vec<String> {
    let mut settings = attribute_settings(&edge.attributes).collect_vec();
    if edge.is_on_solution {
        settings.push(format!("color=\"{}\", penwidth=6", Rgb::ACCENT));
    }
    settings
}

/// Each attribute's name gets the prefix `kg_`, because Graphviz has a `start` of its own.
fn attribute_settings(attributes: &Attributes) -> impl Iterator<Item = String> {
    attributes.iter().map(|(key, value)| format!("kg_{key}=\"{}\"", escape(&unquoted(value))))
}

/// Escapes text that will stand between double quotes.
fn escape(text: &str) -> String {
    one_line(text).replace('\\', "\\\\").replace('"', "\\\"")
}

/// Escapes the text of a label, in which Graphviz also expands HTML entities such as `&lt;`.
fn escape_label(text: &str) -> String {
    escape(text).replace('&', "&amp;")
}
