//! Squares, movements and boards in serde: each as the text that a person would write.

use itertools::Itertools;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::graph::square_of;
use super::named_graph::Place;
use super::{Board, GraphBuilder, Movement, Square, Wrap, label_in_force};
use crate::error::Error;

/// Deserialises a string, and converts it with `read`.
fn parse<'de, Input: Deserializer<'de>, T>(
    input: Input,
    read: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Input::Error> {
    read(&String::deserialize(input)?).map_err(|error| Input::Error::custom(error.message()))
}

/// `"d5"`, or another label within [`Board::labelled`].
impl Serialize for Square {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        output.serialize_str(&label_in_force(*self).unwrap_or_else(|| self.to_string()))
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<Input: Deserializer<'de>>(input: Input) -> Result<Self, Input::Error> {
        parse(input, str::parse)
    }
}

/// `"knight"`, or `"1,4"`.
impl Serialize for Movement {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        output.serialize_str(&self.written())
    }
}

impl<'de> Deserialize<'de> for Movement {
    fn deserialize<Input: Deserializer<'de>>(input: Input) -> Result<Self, Input::Error> {
        parse(input, str::parse)
    }
}

/// A board that is a graph. Vertices are given by their numbers, except in `vertices` itself.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GraphData {
    vertices: Vec<String>,
    edges: Vec<(usize, usize)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    positions: Option<Vec<Place>>,
    /// The vertices that [`Board::without`] has removed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    holes: Vec<usize>,
}

impl GraphData {
    fn into_board(self) -> Result<Board, Error> {
        let ends = self.edges.iter().flat_map(|&(one, other)| [one, other]);
        let mut numbers = ends.chain(self.holes.iter().copied());
        if let Some(number) = numbers.find(|&number| number >= self.vertices.len()) {
            let message = format!("the graph has no vertex with the number {number}");
            return Err(Error::invalid(message, "number the vertices from 0"));
        }
        let mut builder = GraphBuilder::default();
        for name in &self.vertices {
            builder.add_vertex(name)?;
        }
        for (one, other) in self.edges {
            builder.add_edge(one, other)?;
        }
        if let Some(places) = self.positions {
            builder.set_places(places)?;
        }
        Ok(builder.into_board()?.without(self.holes.into_iter().map(square_of)))
    }
}

/// `"..#/..."`, or `"..#/... files"` if the board is wrapped. A size such as `"8x8"` is read too.
/// A graph is an object, such as `{"vertices": ["a", "b"], "edges": [[0, 1]]}`.
impl Serialize for Board {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        if let Some(graph) = &self.graph {
            let data = GraphData {
                vertices: graph.names.clone(),
                edges: graph.edges.edges().collect(),
                positions: graph.places.clone(),
                holes: graph.edges.nodes().filter(|&vertex| !self.has_cell(vertex)).collect(),
            };
            return data.serialize(output);
        }
        let rows = self.rows("", |_| ".").join("/");
        output.serialize_str(&if self.is_wrapped() {
            format!("{rows} {}", self.wrap())
        } else {
            rows
        })
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<Input: Deserializer<'de>>(input: Input) -> Result<Self, Input::Error> {
        // Only a format that describes itself can tell a string from an object. Such formats are
        // the ones that call themselves readable by humans.
        if input.is_human_readable() {
            input.deserialize_any(BoardVisitor)
        } else {
            input.deserialize_str(BoardVisitor)
        }
    }
}

struct BoardVisitor;

impl<'de> Visitor<'de> for BoardVisitor {
    type Value = Board;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a string with a board's rows, or an object with a graph")
    }

    fn visit_str<Fault: serde::de::Error>(self, text: &str) -> Result<Board, Fault> {
        let wrapped =
            text.rsplit_once(' ').and_then(|(shape, wrap)| Some((shape, wrap.parse().ok()?)));
        let (shape, wrap) = wrapped.unwrap_or((text, Wrap::None));
        Ok(board(shape).map_err(|error| Fault::custom(error.message()))?.wrapped(wrap))
    }

    fn visit_map<Entries: MapAccess<'de>>(self, entries: Entries) -> Result<Board, Entries::Error> {
        let data = GraphData::deserialize(MapAccessDeserializer::new(entries))?;
        data.into_board().map_err(|error| Entries::Error::custom(error.message()))
    }
}

/// Reads rows such as `..#/...` exactly, with any margin of holes. Other text goes to the usual
/// reader of boards.
fn board(text: &str) -> Result<Board, Error> {
    if text.contains(|letter| !".#/".contains(letter)) {
        return text.parse();
    }
    let uneven = |_| Error::invalid("the board's rows are uneven", "make them equal");
    let files = text.split('/').map(str::len).all_equal_value().map_err(uneven)?;
    let frame = Board::rectangle(files, text.split('/').count())?;
    let holes = text.split('/').flat_map(str::bytes).positions(|cell| cell == b'#');
    Ok(frame.without(holes.map(|cell| frame.square_at(cell))))
}
