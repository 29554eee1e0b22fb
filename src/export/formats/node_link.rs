//! Node-link JSON: one object with a list of nodes and a list of edges.
//!
//! The lists are written an item at a time, so a large graph is never held as one JSON value.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::export::graph::{AttributedEdge, AttributedGraph, Attributes};

pub(in crate::export) fn write(graph: &AttributedGraph, out: &mut dyn Write) -> io::Result<()> {
    let is_directed = graph.is_directed;
    let own_attributes = graph.title.as_ref().map_or(json!({}), |title| json!({"title": title}));
    write!(out, r#"{{"directed": {is_directed}, "multigraph": false, "graph": {own_attributes}"#)?;
    let nodes =
        graph.nodes.iter().map(|node| with_attributes(json!({"id": node.id}), &node.attributes));
    write_list(out, "nodes", nodes)?;
    let edge_object = |edge: &AttributedEdge| {
        let [source, target] = graph.ids_of_ends(edge);
        with_attributes(json!({"source": source, "target": target}), &edge.attributes)
    };
    // networkx looks for `edges`, while its older versions and D3 look for `links`.
    for key in ["edges", "links"] {
        write_list(out, key, graph.edges.iter().map(edge_object))?;
    }
    writeln!(out, "}}")
}

fn with_attributes(mut object: Value, attributes: &Attributes) -> Value {
    for (key, value) in attributes {
        object[key] = value.clone();
    }
    object
}

/// Writes a further key of the outer object, whose value is a list with one item to a line.
fn write_list(
    out: &mut dyn Write,
    key: &str,
    items: impl Iterator<Item = Value>,
) -> io::Result<()> {
    write!(out, ",\n\"{key}\": [")?;
    for (index, item) in items.enumerate() {
        let separator = if index == 0 { "" } else { "," };
        write!(out, "{separator}\n  {item}")?;
    }
    write!(out, "\n]")
}
