//! Graphviz's DOT.

use std::io::{self, Write};

use itertools::Itertools;

use super::network::{AttributedGraph, Attributes, Look, Vertex, plain};
use crate::markup::{Theme, one_line};
use crate::puzzle::Color;

fn escaped(text: &str) -> String {
    one_line(text).replace('\\', "\\\\").replace('"', "\\\"")
}

/// Labels are searched for HTML entities too.
fn label(text: &str) -> String {
    escaped(text).replace('&', "&amp;")
}

/// `start` is Graphviz's own, so all of the data gets a prefix.
fn data(attributes: &Attributes) -> String {
    attributes
        .iter()
        .map(|(key, value)| format!(", kg_{key}=\"{}\"", escaped(&plain(value))))
        .join("")
}

fn style(node: &Vertex) -> String {
    let filled = |fill: Theme, ink: Theme| format!("fillcolor=\"{fill}\", fontcolor=\"{ink}\"");
    match node.look {
        Look::Square { dark } => filled(Theme::square(dark), Theme::INK),
        Look::Piece(Some(Color::Black)) => filled(Theme::INK, Theme::PAPER) + ", penwidth=2",
        Look::Piece(color) => format!(
            "{}, penwidth=2, color=\"{}\"",
            filled(Theme::piece(color), Theme::INK),
            Theme::INK
        ),
        Look::Position { start: true, .. } => filled(Theme::INK, Theme::PAPER),
        Look::Position { goal: true, .. } => filled(Theme::ACCENT, Theme::PAPER),
        Look::Position { solution, .. } => {
            filled(if solution { Theme::NEUTRAL } else { Theme::PAPER }, Theme::INK)
        }
    }
}

pub(super) fn write(network: &AttributedGraph, out: &mut dyn Write) -> io::Result<()> {
    let (keyword, arrow) = if network.is_directed { ("digraph", "->") } else { ("graph", "--") };
    writeln!(out, "{keyword} kgraph {{")?;
    // Only neato keeps nodes where `pos` pins them; sfdp copes with thousands that are free.
    let (engine, nodes) = if network.nodes.iter().all(|node| node.place.is_some()) {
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
    if let Some(title) = &network.title {
        // Graphviz refuses a string of more than 16 kB.
        writeln!(out, "  label=\"{}\\n \";", label(&title.chars().take(1000).collect::<String>()))?;
    }
    writeln!(
        out,
        "  node [{nodes}, style=filled, color=\"{}\"];\n  edge [color=\"{0}\", penwidth=1.6];",
        Theme::EDGE
    )?;
    for node in &network.nodes {
        let place = node
            .place
            .map(|place| format!(", pos=\"{},{}!\"", place.x, place.y))
            .unwrap_or_default();
        let caption = node.caption.iter().map(|line| label(line)).join("\\n");
        writeln!(
            out,
            "  \"{}\" [label=\"{caption}\"{place}, {}{}];",
            escaped(&node.id),
            style(node),
            data(&node.attributes)
        )?;
    }
    for edge in &network.edges {
        let [from, to] = network.ids(edge).map(escaped);
        let mark = if edge.is_marked {
            format!(", color=\"{}\", penwidth=6", Theme::ACCENT)
        } else {
            String::new()
        };
        let attributes = (data(&edge.attributes) + &mark)
            .strip_prefix(", ")
            .map(|list| format!(" [{list}]"))
            .unwrap_or_default();
        writeln!(out, "  \"{from}\" {arrow} \"{to}\"{attributes};")?;
    }
    writeln!(out, "}}")
}
