//! Edge lists: one line for each edge, with the names of its two ends.

use std::borrow::Cow;
use std::io::{self, Write};

use itertools::Itertools;

use crate::board::edge_list_id;
use crate::export::graph::{AttributedGraph, Attributes};

/// The format has no place for nodes or attributes, so they go in comments. The nodes come first,
/// one to a line, and an edge's attributes follow it on its own line.
pub(in crate::export) fn write_with_attributes(
    graph: &AttributedGraph,
    out: &mut dyn Write,
) -> io::Result<()> {
    for node in &graph.nodes {
        writeln!(out, "# {}{}", written_id(graph, &node.id), keys_and_values(&node.attributes))?;
    }
    for edge in &graph.edges {
        let [from, to] = graph.ids_of_ends(edge).map(|id| written_id(graph, id));
        let comment_sign = if edge.attributes.is_empty() { "" } else { "#" };
        writeln!(out, "{from} {to}{comment_sign}{}", keys_and_values(&edge.attributes))?;
    }
    Ok(())
}

/// Writes the edges alone, for readers that take no comments.
pub(in crate::export) fn write_bare(
    graph: &AttributedGraph,
    out: &mut dyn Write,
) -> io::Result<()> {
    for edge in &graph.edges {
        let [from, to] = graph.ids_of_ends(edge).map(|id| written_id(graph, id));
        writeln!(out, "{from} {to}")?;
    }
    Ok(())
}

fn written_id<'a>(graph: &AttributedGraph, id: &'a str) -> Cow<'a, str> {
    if graph.has_users_names { edge_list_id(id).into() } else { id.into() }
}

/// Such as ` name="a1" file=1`. Each value is written as in JSON.
fn keys_and_values(attributes: &Attributes) -> String {
    attributes.iter().map(|(key, value)| format!(" {key}={value}")).join("")
}
