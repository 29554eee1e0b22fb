//! Edge lists: one line for each edge, with the names of its two ends. A `#` that is not
//! part of a name begins a comment.
//!
//! | Written by | A line |
//! |---|---|
//! | kgraph | `a1 b3`, after a comment such as `# a1 name="a1" x=1.0 y=1.0` for each vertex |
//! | networkx | `0 1 {}`, or `(0, 0) (0, 1) {'weight': 1}` |
//! | a spreadsheet | `New York,Boston`, with a comma, a semicolon or a tab |

use itertools::Itertools;
use serde_json::{Map, Value};

use super::attributes::{GraphFile, VertexAttributes};
use super::{directed_edge, has_arrow, weighted_edge};
use crate::board::{GraphBuilder, name_of_edge_list_id};
use crate::error::Error;
use crate::read::built_in::is_number;
use crate::read::problem::Problems;

/// The names that a first line may give to the two columns.
const HEADERS: [[&str; 2]; 5] = [
    ["source", "target"],
    ["from", "to"],
    ["origin", "destination"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
];

/// Whether `text` can only be an edge list, because it begins as kgraph or networkx writes one.
pub(super) fn is_evident(text: &str) -> bool {
    let first = text.trim_start().lines().next().unwrap_or_default();
    described_vertex(first).is_some() || first.ends_with(" {}") && !first.contains('=')
}

pub(super) fn read(problems: &mut Problems<'_>) -> Option<GraphFile> {
    let text = problems.text;
    let mut graph = GraphBuilder::default();
    let mut attributes = Vec::new();
    for line in text.trim_start().lines() {
        let Some((id, values)) = described_vertex(line) else { break };
        let span = problems.span_of(line);
        problems.take(&span, graph.add_vertex(&name_of_edge_list_id(id)))?;
        attributes.push(VertexAttributes::new(&values, span));
    }
    let is_export = !attributes.is_empty();
    let lines = text.lines().map(without_comment).filter(|line| !line.is_empty());
    let delimiter = if is_export { None } else { delimiter_of(&lines) };
    for (index, line) in lines.clone().enumerate() {
        let span = problems.span_of(line);
        let ends = problems.take(&span, ends_of_edge(line, delimiter))?;
        if index == 0 && !is_export {
            let others = lines.clone().skip(1).map(|line| fields(line, delimiter).take(2));
            let doubt = FirstLineDoubt::of(ends, &others);
            if let Some(doubt) = doubt {
                problems.push_warning(&span, doubt.warning());
            }
            if doubt == Some(FirstLineDoubt::Header) {
                continue;
            }
        }
        let [one, other] = ends.map(|id| graph.find_or_add(&name_of_edge_list_id(id)));
        problems.take(&span, one.and_then(|one| graph.add_edge(one, other?)))?;
    }
    GraphFile::new(problems, graph, attributes, None)
}

/// The ID and the attributes in a comment such as `# a1 name="a1" file=1`.
fn described_vertex(line: &str) -> Option<(&str, Map<String, Value>)> {
    let (id, mut rest) = line.strip_prefix("# ")?.split_once(' ')?;
    if !rest.starts_with("name=\"") {
        return None;
    }
    let mut values = Map::new();
    while let Some((key, after_key)) = rest.split_once('=') {
        let mut stream = serde_json::Deserializer::from_str(after_key).into_iter();
        values.insert(key.trim().into(), stream.next()?.ok()?);
        rest = &after_key[stream.byte_offset()..];
    }
    // A comment in a TOML file could begin in the same way, but would hardly have such an ID.
    (is_number(id) || values["name"] == *name_of_edge_list_id(id)).then_some((id, values))
}

/// A line without its comment, and without spaces at its ends.
fn without_comment(line: &str) -> &str {
    let line = line.trim();
    // The sign in `F#` is part of a name. Only kgraph's own attributes follow a name so closely.
    let begins_comment = |at: usize| {
        at == 0 || line[..at].ends_with(char::is_whitespace) || line[at..].starts_with("# move=")
    };
    let end = outside_groups(line).find(|&(at, letter)| letter == '#' && begins_comment(at));
    // Some collections of graphs begin their comments with `%`.
    if line.starts_with("% ") { "" } else { line[..end.map_or(line.len(), |(at, _)| at)].trim() }
}

/// The characters of `line` that are outside double quotes, parentheses and braces.
fn outside_groups(line: &str) -> impl Iterator<Item = (usize, char)> + Clone {
    /// No name is longer than this, so a group that is not closed by then is no group.
    const LONGEST_GROUP: usize = 300;
    let mut group_end = 0;
    line.char_indices().filter(move |&(at, letter)| {
        if at >= group_end {
            let mut following = line[at + letter.len_utf8()..].bytes().take(LONGEST_GROUP);
            let length = match letter {
                '"' => following.position(|byte| byte == b'"'),
                '(' => following.position(closes_parenthesis()),
                // networkx's attributes come last, and may hold anything.
                '{' if line.ends_with('}') => Some(line.len() - at - 2),
                _ => None,
            };
            group_end = length.map_or(0, |length| at + length + 2);
        }
        at >= group_end
    })
}

/// A test for the bytes after an opening parenthesis, which is true of the one that closes it.
fn closes_parenthesis() -> impl FnMut(u8) -> bool {
    let mut depth = 1;
    move |byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    }
}

/// The fields of a line. Without a `delimiter`, spaces separate them.
fn fields(line: &str, delimiter: Option<char>) -> impl Iterator<Item = &str> {
    let separates = move |letter: char| delimiter.map_or(letter.is_whitespace(), |it| it == letter);
    let ends = outside_groups(line).filter(move |&(_, letter)| separates(letter));
    let mut start = 0;
    let pieces = ends.chain([(line.len(), ' ')]).map(move |(end, separator)| {
        let field = &line[start..end];
        start = end + separator.len_utf8();
        field.trim()
    });
    pieces.filter(|field| !field.is_empty())
}

/// The delimiter that every line has between its names, if there is one.
fn delimiter_of<'t>(lines: &(impl Iterator<Item = &'t str> + Clone)) -> Option<char> {
    ['\t', ';', ','].into_iter().find(|&delimiter| {
        lines.clone().all(|line| {
            let has_delimiter = |text: &str| fields(text, Some(delimiter)).nth(1).is_some();
            // In `0,1 0,2`, the commas are parts of the names.
            let is_in_names =
                fields(line, None).take(2).filter(|it| has_delimiter(it)).count() == 2;
            has_delimiter(line) && !is_in_names
        })
    })
}

/// The names of the two vertices on a line. What follows them must not be a weight other than 1.
fn ends_of_edge(line: &str, delimiter: Option<char>) -> Result<[&str; 2], Error> {
    let is_dash = |field: &&str| delimiter.is_none() && ["-", "--"].contains(field);
    let mut all = fields(line, delimiter).take(5).collect_vec();
    if all.len() > 2 && is_dash(&all[1]) {
        all.remove(1);
    }
    if has_arrow(line) && (all.len() < 2 || has_arrow(all[1]) && all[1].chars().count() <= 3) {
        return Err(directed_edge());
    }
    if all.first().is_some_and(|first| first.ends_with(':') || first.contains(": ")) {
        let help = "write each edge on a line of its own, as `a b` and `a c` for `a: b, c`";
        return Err(Error::invalid("this line lists a vertex's neighbours", help));
    }
    let weight = match all[..] {
        [_, _] => None,
        [_, _, data] if data.starts_with('{') => weight_in_dictionary(data),
        [_, _, number] if number.parse::<f64>().is_ok() => Some(number),
        [_] => {
            return Err(Error::invalid(
                "this line has one name, and an edge needs two",
                "put a space between the two; a vertex with no edge needs a puzzle file, where it \
                 goes in `vertices` under `[graph]`",
            ));
        }
        _ => {
            return Err(Error::invalid(
                "this line is not one edge",
                "write the names of two vertices with a space between them, and put a name that \
                 has a space in double quotes",
            ));
        }
    };
    match weight.filter(|weight| weight.parse() != Ok(1.0)) {
        Some(weight) => Err(weighted_edge(weight)),
        None => Ok([all[0], all[1]].map(unquoted)),
    }
}

/// The weight among networkx's attributes of an edge, such as `{'weight': 4}`.
fn weight_in_dictionary(data: &str) -> Option<&str> {
    let (_, rest) = data.split_once("'weight':").or_else(|| data.split_once("\"weight\":"))?;
    rest.split([',', '}']).next().map(str::trim)
}

fn unquoted(field: &str) -> &str {
    field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field)
}

/// Why the first line of a list may be no edge.
#[derive(Clone, Copy, PartialEq)]
enum FirstLineDoubt {
    /// It has the usual names of the columns, and is left out.
    Header,
    /// Its two words are on no other line, as other names of columns would be.
    Unconnected,
    /// It could be the numbers of vertices and of edges, as in a programming contest.
    Counts,
    /// It is the only line, and each of its two names could be an edge, as in `a-b b-c`.
    SeveralEdges,
}

impl FirstLineDoubt {
    /// `others` are the names on each of the other lines.
    fn of<'t>(
        first: [&str; 2],
        others: &(impl Iterator<Item: Iterator<Item = &'t str>> + Clone),
    ) -> Option<Self> {
        let names = || others.clone().flatten().map(unquoted);
        let edge_count = others.clone().count();
        if let [Ok(vertices), Ok(edges)] = first.map(str::parse::<usize>) {
            let is_counted = |name: &str| name.parse().is_ok_and(|it: usize| it <= vertices);
            return (edges > 0 && edges == edge_count && names().all(is_counted))
                .then_some(Self::Counts);
        }
        if edge_count == 0 {
            let could_be_edge = |name: &&str| !name.starts_with('(') && name.contains(['-', ' ']);
            return first.iter().all(could_be_edge).then_some(Self::SeveralEdges);
        }
        let is_header = HEADERS.iter().any(|header| first.map(str::to_lowercase) == *header);
        let is_apart = !names().any(|name| first.contains(&name));
        is_apart.then_some(if is_header { Self::Header } else { Self::Unconnected })
    }

    fn warning(self) -> Error {
        let (message, help) = match self {
            Self::Header => {
                ("the names of the columns", "if it is an edge, put another edge first")
            }
            Self::Unconnected => {
                ("an edge that meets no other", "if it names the columns, remove it")
            }
            Self::Counts => ("an edge", "if it gives the numbers of vertices and edges, remove it"),
            Self::SeveralEdges => {
                ("one edge", "if it has several, give each its own line, as `a b`")
            }
        };
        Error::invalid(format!("this line was read as {message}"), help)
    }
}
