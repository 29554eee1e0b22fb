//! An edge list. The format has no place for nodes, so they come first, as comments.

use std::io::{self, Write};

use itertools::Itertools;

use super::network::{AttributedGraph, Attributes};

fn pairs(attributes: &Attributes) -> String {
    attributes.iter().map(|(key, value)| format!(" {key}={value}")).join("")
}

pub(super) fn write(network: &AttributedGraph, out: &mut dyn Write) -> io::Result<()> {
    for node in &network.nodes {
        writeln!(out, "# {}{}", node.id, pairs(&node.attributes))?;
    }
    for edge in &network.edges {
        let [from, to] = network.ids(edge);
        writeln!(
            out,
            "{from} {to}{}{}",
            if edge.attributes.is_empty() { "" } else { "#" },
            pairs(&edge.attributes)
        )?;
    }
    Ok(())
}

/// The edges alone, for readers that take no comments.
pub(super) fn write_bare(network: &AttributedGraph, out: &mut dyn Write) -> io::Result<()> {
    network.edges.iter().try_for_each(|edge| writeln!(out, "{}", network.ids(edge).join(" ")))
}
