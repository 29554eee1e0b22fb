//! `GraphML`, a format in XML.
//!
//! Each attribute is first declared by a `<key>`, with its type and its *domain*: whether it
//! belongs to the graph, to nodes or to edges. Its values then follow in `<data>` elements.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::Value;

use crate::export::graph::{AttributedGraph, Attributes, unquoted};
use crate::markup::escape_xml;

pub(in crate::export) fn write(graph: &AttributedGraph, out: &mut dyn Write) -> io::Result<()> {
    let own_attributes: Attributes =
        graph.title.iter().map(|title| ("title", title.as_str().into())).collect();
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    declare_keys(out, "graph", [&own_attributes])?;
    declare_keys(out, "node", graph.nodes.iter().map(|node| &node.attributes))?;
    declare_keys(out, "edge", graph.edges.iter().map(|edge| &edge.attributes))?;

    let direction = if graph.is_directed { "directed" } else { "undirected" };
    let data = data_elements("graph", &own_attributes);
    writeln!(out, r#"  <graph edgedefault="{direction}">{data}"#)?;
    // An ID must be an XML name token. A position's diagram is not one, so positions are numbered
    // instead. Their diagrams are still there, in the attribute `name`.
    let is_token = |id: &str| id.chars().all(|letter| letter.is_ascii_alphanumeric());
    let keeps_ids = graph.nodes.iter().all(|node| is_token(&node.id));
    let id =
        |index: usize| if keeps_ids { graph.nodes[index].id.clone() } else { format!("n{index}") };
    for (index, node) in graph.nodes.iter().enumerate() {
        let data = data_elements("node", &node.attributes);
        writeln!(out, r#"    <node id="{}">{data}</node>"#, id(index))?;
    }
    for edge in &graph.edges {
        let [source, target] = edge.ends.map(id);
        let data = data_elements("edge", &edge.attributes);
        writeln!(out, r#"    <edge source="{source}" target="{target}">{data}</edge>"#)?;
    }
    writeln!(out, "  </graph>\n</graphml>")
}

/// Declares each attribute that occurs in a domain. Its type is that of its first value.
fn declare_keys<'a>(
    out: &mut dyn Write,
    domain: &str,
    attributes: impl IntoIterator<Item = &'a Attributes>,
) -> io::Result<()> {
    for (key, value) in attributes.into_iter().flatten().unique_by(|(key, _)| key) {
        let value_type = match value {
            Value::Bool(_) => "boolean",
            Value::Number(number) if number.is_f64() => "double",
            Value::Number(_) => "int",
            _ => "string",
        };
        let name_and_type = format!(r#"attr.name="{key}" attr.type="{value_type}""#);
        writeln!(out, r#"  <key id="{domain}_{key}" for="{domain}" {name_and_type}/>"#)?;
    }
    Ok(())
}

fn data_elements(domain: &str, attributes: &Attributes) -> String {
    let element = |(key, value): &(&str, Value)| {
        format!(r#"<data key="{domain}_{key}">{}</data>"#, escape_xml(&unquoted(value)))
    };
    attributes.iter().map(element).join("")
}
