//! The `[graph]` table of a puzzle file.
//!
//! Each of its `edges` is a *pair* of names, such as `["New York", "Boston"]`, or a *chain* of
//! names that are joined by hyphens, such as `"a-b-c"`.

use std::borrow::Cow;

use foldhash::HashSet;
use itertools::Itertools;
use toml::de::DeValue;

use super::{directed_edge, has_arrow};
use crate::board::{Board, GraphBuilder};
use crate::error::{Error, quoted};
use crate::read::built_in::is_number;
use crate::read::keys;
use crate::read::problem::{Problems, Span};
use crate::read::toml_tree::{Located, Value};

/// A word processor may have turned a chain's hyphens into dashes.
const HYPHENS: [char; 3] = ['-', '–', '—'];
const WRITE_PAIRS: &str = "write each edge of that vertex as a pair, such as [\"Saint-Malo\", \
                           \"Rennes\"]";

struct TableReader<'a, 't> {
    problems: &'a mut Problems<'t>,
    graph: GraphBuilder,
    /// The names with a hyphen that the table gives outside its chains.
    hyphenated: HashSet<String>,
    /// The number of names in `vertices`. Those are the first vertices of the graph.
    listed: usize,
    /// Whether some edge has a listed vertex.
    joins_listed: bool,
    /// The first vertex of an edge that `vertices` does not have, and where it is named.
    unlisted: Option<(String, Span)>,
}

/// Returns `None` after any mistake.
pub(in crate::read) fn read_table(problems: &mut Problems<'_>, value: &Value<'_>) -> Option<Board> {
    let before = problems.count();
    let fields = problems.fields(value, keys::GRAPH);
    let [edges, vertices] = ["edges", "vertices"].map(|key| fields.get(key).map_or(&[][..], items));
    if let Some(count) = fields.get("vertices").filter(|it| it.get_ref().is_integer()) {
        problems.wrong_type(count, "a list of names, and not their number");
    }
    let positions = fields.get("positions");
    let mut reader = TableReader {
        problems,
        graph: GraphBuilder::default(),
        hyphenated: hyphenated_names(edges, vertices, positions),
        listed: vertices.len(),
        joins_listed: false,
        unlisted: None,
    };
    for vertex in vertices {
        let name = reader.problems.vertex_name(vertex)?;
        reader.problems.take(&vertex.span(), reader.graph.add_vertex(&name))?;
    }
    for entry in edges {
        if reader.problems.is_full() {
            break;
        }
        reader.add_entry(entry);
    }
    if reader.problems.count() > before {
        return None;
    }
    reader.check_list()?;
    if let Some(positions) = positions {
        reader.set_places(positions)?;
    }
    reader.problems.take(&value.span(), reader.graph.into_board())
}

/// The items of a list. Any other value is taken for a list of one.
fn items<'t, 'a>(value: &'t Value<'a>) -> &'t [Value<'a>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items)
}

fn hyphenated_names(
    edges: &[Value<'_>],
    vertices: &[Value<'_>],
    positions: Option<&Value<'_>>,
) -> HashSet<String> {
    let in_pairs = edges.iter().filter(|entry| entry.get_ref().is_array()).flat_map(items);
    let names = in_pairs.chain(vertices).filter_map(|name| name.get_ref().as_str());
    let placed = positions.and_then(|positions| positions.get_ref().as_table());
    let placed = placed.into_iter().flatten().map(|(name, _)| &**name.get_ref());
    names.chain(placed).filter(|name| name.contains(HYPHENS)).map(String::from).collect()
}

impl TableReader<'_, '_> {
    fn add_entry(&mut self, entry: &Value<'_>) -> Option<()> {
        match entry.get_ref() {
            DeValue::String(_) => {
                let chain = Located::new(self.problems, entry)?;
                self.problems.take(&chain.whole, self.check_chain(chain.text))?;
                let names = chain.text.split(HYPHENS).map(str::trim);
                self.add_path(names.map(|name| (name.into(), chain.span(name))))
            }
            DeValue::Array(pair) if pair.len() == 2 => {
                let [one, other] = [&pair[0], &pair[1]]
                    .map(|name| Some((self.problems.vertex_name(name)?, name.span())));
                self.add_path([one?, other?].into_iter())
            }
            _ => {
                self.problems.add(
                    &entry.span(),
                    "this is neither a chain nor a pair of vertices",
                    "write a chain such as \"a-b-c\", or a pair such as [\"a\", \"b\"]; an edge \
                     cannot have a weight, as every move counts as 1",
                );
                None
            }
        }
    }

    /// Refuses a chain that would be read in another way than it was probably meant.
    fn check_chain(&self, chain: &str) -> Result<(), Error> {
        let names = chain.split(HYPHENS).map(str::trim).collect_vec();
        // These would begin a weight or another chain. In `(0, 1)`, a comma does neither.
        let has_stray_sign = |name: &&&str| {
            let has_gap = name.contains(", ") || is_two_names(name);
            name.contains([':', '=', ';']) || has_gap && !name.starts_with('(')
        };
        if has_arrow(chain) {
            Err(directed_edge())
        } else if let Some(name) = self.hyphenated_name_in(chain) {
            let message = format!("the hyphen in {} would split it in this chain", quoted(name));
            Err(Error::invalid(message, WRITE_PAIRS))
        } else if names.len() == 1 {
            Err(Error::invalid(
                format!("{} is one name, and not an edge", quoted(chain)),
                "join names with hyphens, as in \"a-b\"; a vertex with no edge goes in `vertices`",
            ))
        } else if names.contains(&"") {
            Err(Error::invalid(
                "this chain has a hyphen with no name before or after it",
                format!("put one hyphen between names; if it is part of a name, {WRITE_PAIRS}"),
            ))
        } else if let Some(name) = names.iter().find(has_stray_sign) {
            Err(Error::invalid(
                format!("{} does not look like one name", quoted(name)),
                format!(
                    "give each chain its own quotes, and no weights; if it is one name, \
                     {WRITE_PAIRS}"
                ),
            ))
        } else {
            Ok(())
        }
    }

    /// A part of `chain` that is the name of one vertex, although it has a hyphen.
    fn hyphenated_name_in<'c>(&self, chain: &'c str) -> Option<&'c str> {
        /// A name has up to 64 characters, and so fewer hyphens than this.
        const MOST_HYPHENS: usize = 64;
        if self.hyphenated.is_empty() {
            return None;
        }
        let hyphens = chain.match_indices(HYPHENS).collect_vec();
        let starts = [0].into_iter().chain(hyphens.iter().map(|(at, hyphen)| at + hyphen.len()));
        let ends = hyphens.iter().map(|&(at, _)| at).chain([chain.len()]).collect_vec();
        starts.enumerate().find_map(|(index, start)| {
            let parts = ends[index..].iter().take(MOST_HYPHENS).map(|&end| &chain[start..end]);
            parts.map(str::trim).find(|part| self.hyphenated.contains(*part))
        })
    }

    /// Joins each of the `names` to the next.
    fn add_path<'n>(&mut self, names: impl Iterator<Item = (Cow<'n, str>, Span)>) -> Option<()> {
        let mut previous = None;
        for (name, span) in names {
            let vertex = self.problems.take(&span, self.graph.find_or_add(&name))?;
            if vertex < self.listed {
                self.joins_listed = true;
            } else if self.unlisted.is_none() {
                self.unlisted = Some((name.into_owned(), span.clone()));
            }
            if let Some(previous) = previous.replace(vertex) {
                self.problems.take(&span, self.graph.add_edge(previous, vertex))?;
            }
        }
        Some(())
    }

    /// `vertices` may have all the vertices, or only those with no edge. If it has some of the
    /// others, then a name that it lacks is probably a typing mistake.
    fn check_list(&mut self) -> Option<()> {
        let Some((name, span)) = self.unlisted.as_ref().filter(|_| self.joins_listed) else {
            return Some(());
        };
        let help = "check its spelling; `vertices` must list either all the vertices, or only \
                    those that have no edge";
        self.problems.add(span, format!("{} is not among the `vertices`", quoted(name)), help);
        None
    }

    fn set_places(&mut self, positions: &Value<'_>) -> Option<()> {
        let mut places = vec![None; self.graph.names().len()];
        for (name, place) in self.problems.table(positions, "a table such as `a = [0, 1]`")? {
            let Some(vertex) = self.graph.find(name.get_ref()) else {
                let message = format!("the graph has no vertex {}", quoted(name.get_ref()));
                self.problems.add(&name.span(), message, "check its spelling, or give it an edge");
                return None;
            };
            let coordinates = items(place).iter().map(coordinate).collect_array();
            let Some([Some(x), Some(y)]) = coordinates else {
                let help = "write two numbers, as in [0, 1.5]";
                self.problems.add(&place.span(), "this is not a position", help);
                return None;
            };
            places[vertex] = Some([x, y]);
        }
        if let Some(vertex) = places.iter().position(Option::is_none) {
            let message = format!("{} has no position", quoted(&self.graph.names()[vertex]));
            self.problems.add(&positions.span(), message, "give one to every vertex, or to none");
            return None;
        }
        let places = places.into_iter().flatten().collect();
        self.problems.take(&positions.span(), self.graph.set_places(places))
    }
}

/// Whether `name` looks like the end of one chain and the start of the next, as the middle of
/// `a-b b-c` does. Unlike those of `New York`, its two words are the same or very short.
fn is_two_names(name: &str) -> bool {
    let is_short = |word: &str| word.len() <= 2 || is_number(word);
    name.split_once(' ')
        .is_some_and(|(one, other)| one == other || is_short(one) && is_short(other))
}

fn coordinate(value: &Value<'_>) -> Option<f64> {
    match value.get_ref() {
        DeValue::Integer(number) if number.radix() == 10 => number.as_str().parse().ok(),
        DeValue::Float(number) => number.as_str().parse().ok(),
        _ => None,
    }
}
