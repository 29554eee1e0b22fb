//! `GraphML`.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::Value;

use super::network::{AttributedGraph, Attributes, plain};
use crate::markup::xml;

fn declare<'a>(
    out: &mut dyn Write,
    domain: &str,
    attributes: impl Iterator<Item = &'a Attributes>,
) -> io::Result<()> {
    for (key, value) in attributes.flatten().unique_by(|(key, _)| key) {
        let sort = match value {
            Value::Bool(_) => "boolean",
            Value::Number(number) if number.is_f64() => "double",
            Value::Number(_) => "int",
            _ => "string",
        };
        writeln!(
            out,
            r#"  <key id="{domain}_{key}" for="{domain}" attr.name="{key}" attr.type="{sort}"/>"#
        )?;
    }
    Ok(())
}

fn data(domain: &str, attributes: &Attributes) -> String {
    attributes
        .iter()
        .map(|(key, value)| format!(r#"<data key="{domain}_{key}">{}</data>"#, xml(&plain(value))))
        .join("")
}

pub(super) fn write(network: &AttributedGraph, out: &mut dyn Write) -> io::Result<()> {
    let about: Attributes =
        network.title.iter().map(|title| ("title", title.as_str().into())).collect();
    writeln!(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">"
    )?;
    declare(out, "graph", [&about].into_iter())?;
    declare(out, "node", network.nodes.iter().map(|node| &node.attributes))?;
    declare(out, "edge", network.edges.iter().map(|edge| &edge.attributes))?;
    writeln!(
        out,
        r#"  <graph edgedefault="{}directed">{}"#,
        if network.is_directed { "" } else { "un" },
        data("graph", &about)
    )?;
    // An ID must be an XML name token, which a diagram is not. It stays as the attribute `name`.
    let is_token = |id: &str| id.chars().all(|letter| letter.is_ascii_alphanumeric());
    let keeps_ids = network.nodes.iter().all(|node| is_token(&node.id));
    let id = |index: usize| {
        if keeps_ids { network.nodes[index].id.clone() } else { format!("n{index}") }
    };
    for (index, node) in network.nodes.iter().enumerate() {
        writeln!(out, r#"    <node id="{}">{}</node>"#, id(index), data("node", &node.attributes))?;
    }
    for edge in &network.edges {
        let [source, target] = edge.ends.map(id);
        writeln!(
            out,
            r#"    <edge source="{source}" target="{target}">{}</edge>"#,
            data("edge", &edge.attributes)
        )?;
    }
    writeln!(out, "  </graph>\n</graphml>")
}
