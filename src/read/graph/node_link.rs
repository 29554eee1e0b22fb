//! Node-link JSON: one object with a list of `nodes`, and a list of `edges` or `links`.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::attributes::{GraphFile, VertexAttributes};
use super::{NO_DIRECTIONS, weighted_edge};
use crate::board::GraphBuilder;
use crate::error::{Error, quoted};
use crate::read::problem::Problems;

/// The parts are kept as text until they are read one by one, so that an error can point at them.
#[derive(Deserialize)]
struct NodeLinkData<'t> {
    #[serde(borrow)]
    directed: Option<&'t RawValue>,
    #[serde(default)]
    graph: Value,
    nodes: Vec<&'t RawValue>,
    edges: Option<Vec<&'t RawValue>>,
    links: Option<Vec<&'t RawValue>>,
}

#[derive(Deserialize)]
struct Link {
    source: Value,
    target: Value,
    weight: Option<Value>,
}

const SHAPE: &str =
    r#"write {"nodes": [{"id": "a"}, {"id": "b"}], "edges": [{"source": "a", "target": "b"}]}"#;

pub(super) fn read(problems: &mut Problems<'_>) -> Option<GraphFile> {
    let text = problems.text;
    let data: NodeLinkData<'_> = serde_json::from_str(text)
        .map_err(|error| problems.push(&problems.span_of_json(&error), malformed(&error)))
        .ok()?;
    if let Some(directed) = data.directed.filter(|directed| directed.get() != "false") {
        let help =
            format!("{NO_DIRECTIONS}: make it undirected, as networkx's `to_undirected` does");
        problems.add(&problems.span_of(directed.get()), "this graph is directed", help);
    }
    let mut graph = GraphBuilder::default();
    let mut attributes = Vec::new();
    for node in data.nodes {
        let span = problems.span_of(node.get());
        let values = problems.take(&span, add_node(&mut graph, node))?;
        attributes.push(VertexAttributes::new(&values, span));
    }
    // kgraph writes the same list under both keys, because other programs look for either.
    let Some(links) = data.edges.or(data.links) else {
        let error = malformed(&"it has neither `edges` nor `links`");
        problems.push(&problems.span_of(text.trim()), error);
        return None;
    };
    for link in links {
        problems.take(&problems.span_of(link.get()), add_link(&mut graph, link))?;
    }
    let title = ["title", "name"].into_iter().find_map(|key| data.graph[key].as_str());
    GraphFile::new(problems, graph, attributes, title.filter(|it| !it.is_empty()).map(Into::into))
}

/// Adds a vertex, and returns its attributes.
fn add_node(graph: &mut GraphBuilder, node: &RawValue) -> Result<Map<String, Value>, Error> {
    let values: Map<String, Value> =
        serde_json::from_str(node.get()).map_err(|_| malformed(&"a node is not an object"))?;
    graph.add_vertex(&name(values.get("id").ok_or_else(|| malformed(&"a node has no `id`"))?))?;
    Ok(values)
}

fn add_link(graph: &mut GraphBuilder, link: &RawValue) -> Result<(), Error> {
    let Link { source, target, weight } = serde_json::from_str(link.get())
        .map_err(|_| malformed(&"an edge needs a `source` and a `target`"))?;
    if let Some(weight) = weight.filter(|weight| weight.as_f64() != Some(1.0)) {
        return Err(weighted_edge(&weight.to_string()));
    }
    let vertex = |id: &Value| {
        graph.find(&name(id)).ok_or_else(|| {
            let message = format!("the graph has no vertex {}", quoted(&name(id)));
            Error::invalid(message, "use the `id` of one of the `nodes`, or add it there")
        })
    };
    graph.add_edge(vertex(&source)?, vertex(&target)?)
}

/// The name for a node's ID. A list is a tuple of networkx's, and is named as Python prints it.
fn name(id: &Value) -> String {
    let item = |item: &Value| item.as_str().map_or_else(|| name(item), |text| format!("'{text}'"));
    match id {
        Value::String(text) => text.clone(),
        Value::Array(items) => format!("({})", items.iter().map(item).join(", ")),
        _ => id.to_string(),
    }
}

fn malformed(reason: &dyn ToString) -> Error {
    let reason: String = reason.to_string().chars().take(120).collect();
    Error::invalid(format!("this is not a graph in node-link JSON: {reason}"), SHAPE)
}
