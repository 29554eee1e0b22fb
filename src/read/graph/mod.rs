//! Reads a graph as the board.
//!
//! | Module | What it reads |
//! |---|---|
//! | `table` | `[graph]` in a puzzle file |
//! | `edge_list`, `node_link` | a file that is a graph alone, as kgraph or networkx writes it |
//! | `attributes` | the places and pieces that such a file gives its vertices |

mod attributes;
mod edge_list;
mod node_link;
mod table;

use std::path::Path;

pub(super) use attributes::{GraphFile, StandingPiece};
pub(super) use table::read_table;

use super::problem::Problems;
use crate::error::{Error, shortened};

/// A format in which a file holds a graph and no puzzle.
#[derive(Clone, Copy)]
pub(super) enum GraphFormat {
    EdgeList,
    NodeLink,
    /// A format that is recognised only to say that it is not read. This is its name.
    Unsupported(&'static str),
}

impl GraphFormat {
    /// The format of a file, if it is one of these. A plain edge list such as `1 2` could also be a
    /// grid, so only the file's extension can tell.
    pub fn of(text: &str, file_name: Option<&str>) -> Option<Self> {
        let extension = file_name.and_then(|name| Path::new(name).extension());
        let has_extension =
            |known: &str| extension.is_some_and(|it| it.eq_ignore_ascii_case(known));
        if let Some(name) = unsupported_format(text) {
            Some(Self::Unsupported(name))
        } else if text.trim_start().starts_with('{') && text.contains("\"nodes\"") {
            Some(Self::NodeLink)
        } else if EDGE_LIST_EXTENSIONS.into_iter().any(has_extension) || edge_list::is_evident(text)
        {
            Some(Self::EdgeList)
        } else {
            None
        }
    }

    /// Reads the text of `problems`. Returns `None` after any mistake.
    pub fn read(self, problems: &mut Problems<'_>) -> Option<GraphFile> {
        match self {
            Self::EdgeList => edge_list::read(problems),
            Self::NodeLink => node_link::read(problems),
            Self::Unsupported(name) => {
                problems.add(
                    &problems.span_of(problems.text.trim()),
                    format!("this is a graph in {name}, which kgraph does not read"),
                    "save it as an edge list (.edges) or as node-link JSON; networkx writes those \
                     with `write_edgelist` and `node_link_data`",
                );
                None
            }
        }
    }
}

/// A file with one of these extensions is an edge list.
pub const EDGE_LIST_EXTENSIONS: [&str; 3] = ["edges", "edgelist", "ncol"];

/// The name of the format that `text` begins like, if that is a graph format which is not read.
fn unsupported_format(text: &str) -> Option<&'static str> {
    let is_comment = |line: &str| ["#", "//", "/*", "%"].iter().any(|sign| line.starts_with(sign));
    let line = text.lines().map(str::trim).find(|line| !line.is_empty() && !is_comment(line))?;
    let opening: String = line.chars().take(200).flat_map(char::to_lowercase).collect();
    if opening.starts_with("<?xml") || opening.starts_with("<graphml") {
        return Some(if text.contains("<graphml") { "GraphML" } else { "XML" });
    }
    // In TOML, a key called `graph` is followed by a dot or an equals sign.
    let before_brace = opening.split('{').next().filter(|words| !words.contains('='))?;
    let words: Vec<&str> = before_brace.split_whitespace().collect();
    match words[..] {
        ["graph", "[", ..] => Some("GML"),
        ["digraph", ..] | ["strict", "graph" | "digraph", ..] => Some("DOT"),
        // The first vertex of an edge list could be called `graph` too.
        ["graph", ..] if text.contains("--") || opening.ends_with('{') => Some("DOT"),
        ["*vertices" | "*network", ..] => Some("Pajek's format"),
        _ => None,
    }
}

const NO_DIRECTIONS: &str = "a piece must be able to go back the way it came";

fn weighted_edge(weight: &str) -> Error {
    Error::invalid(
        format!("this edge has the weight {}", shortened(weight)),
        "every move counts as 1, so save the graph without weights, as networkx's \
         `write_edgelist` does with `data=False`",
    )
}

fn directed_edge() -> Error {
    Error::invalid(
        "this edge has a direction",
        format!("{NO_DIRECTIONS}: write the edge without its arrow"),
    )
}

fn has_arrow(text: &str) -> bool {
    ["->", "<-", "→", "←"].iter().any(|arrow| text.contains(arrow))
}
