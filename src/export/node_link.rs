//! Node-link JSON.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::network::{AttributedGraph, Attributes};

fn object<const N: usize>(
    identity: [(&'static str, &str); N],
    attributes: &Attributes,
) -> Map<String, Value> {
    identity
        .map(|(key, id)| (key, id.into()))
        .into_iter()
        .chain(attributes.iter().cloned())
        .map(|(key, value)| (key.to_owned(), value))
        .collect()
}

fn list(
    out: &mut dyn Write,
    key: &str,
    objects: impl Iterator<Item = Map<String, Value>>,
) -> io::Result<()> {
    write!(out, ",\n\"{key}\": [")?;
    for (index, object) in objects.enumerate() {
        write!(out, "{}\n  {}", if index == 0 { "" } else { "," }, Value::Object(object))?;
    }
    write!(out, "\n]")
}

pub(super) fn write(network: &AttributedGraph, out: &mut dyn Write) -> io::Result<()> {
    write!(
        out,
        "{{\"directed\": {}, \"multigraph\": false, \"graph\": {}",
        network.is_directed,
        network.title.as_ref().map_or(json!({}), |title| json!({"title": title}))
    )?;
    list(
        out,
        "nodes",
        network.nodes.iter().map(|node| object([("id", &node.id)], &node.attributes)),
    )?;
    // networkx looks for `edges`; its older versions and D3 look for `links`.
    for key in ["edges", "links"] {
        list(
            out,
            key,
            network.edges.iter().map(|edge| {
                object(
                    [("source", network.ids(edge)[0]), ("target", network.ids(edge)[1])],
                    &edge.attributes,
                )
            }),
        )?;
    }
    writeln!(out, "}}")
}
