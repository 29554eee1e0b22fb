//! What the places of a board are called, in text that is written for people and read from them.
//!
//! A square is called by its file and rank, as `d5`. A vertex has the name that its author gave it.
//! That name can be any text, so among other words it is put in quotes unless it is *plain*: made
//! of letters, digits and `_` alone.

use std::borrow::Cow;

use itertools::Itertools;

use super::graph::square_of;
use super::named_graph::NamedGraph;
use super::{Board, Labels, Square, square_list};
use crate::error::{Error, quoted};
use crate::number::grouped;

/// The words for a board and its places, so that one sentence can serve a grid and a graph.
#[derive(Debug, Clone, Copy)]
pub struct Terms {
    /// `board` or `graph`.
    pub board: &'static str,
    /// `square` or `vertex`.
    pub square: &'static str,
    /// `squares` or `vertices`.
    pub squares: &'static str,
}

impl Terms {
    /// The words for a grid of files and ranks.
    pub const OF_GRID: Self = Self { board: "board", square: "square", squares: "squares" };
    const OF_GRAPH: Self = Self { board: "graph", square: "vertex", squares: "vertices" };

    /// Such as `1 vertex` or `1,200 squares`.
    #[must_use]
    pub fn count(self, count: usize) -> String {
        format!("{} {}", grouped(&count), if count == 1 { self.square } else { self.squares })
    }
}

impl Board {
    /// The square, or the vertex of a graph, that has this name.
    ///
    /// # Errors
    /// If the board has no such square or vertex.
    pub fn square(&self, name: &str) -> Result<Square, Error> {
        let square = match &self.graph {
            Some(graph) => square_of(find(graph, name).ok_or_else(|| self.unknown_vertex(name))?),
            None => name.parse()?,
        };
        self.require(square).map(|_| square)
    }

    /// The name of `square`: such as `d5` on a grid, or the vertex's own name on a graph.
    #[must_use]
    pub fn name(&self, square: Square) -> String {
        match self.vertex(square) {
            Some((graph, vertex)) => graph.names[vertex].clone(),
            None => square.to_string(),
        }
    }

    /// What `square` is called under `labels`, for a place where the name stands alone. A square
    /// that is not on the board has no number, and so gets its name.
    pub(crate) fn bare_label(&self, square: Square, labels: Labels) -> String {
        match self.index_of(square) {
            Some(index) if labels == Labels::Numbers => index.to_string(),
            _ => self.name(square),
        }
    }

    /// What `square` is called under `labels`, for use among other words.
    #[doc(hidden)]
    #[must_use]
    pub fn label(&self, square: Square, labels: Labels) -> String {
        let label = self.bare_label(square, labels);
        if self.is_graph() && !is_plain(&label) { in_quotes(&label) } else { label }
    }

    /// The name of `square`, for use among other words.
    #[doc(hidden)]
    #[must_use]
    pub fn written(&self, square: Square) -> String {
        self.label(square, Labels::Names)
    }

    /// The words for this board and its places.
    #[doc(hidden)]
    #[must_use]
    pub fn terms(&self) -> Terms {
        if self.is_graph() { Terms::OF_GRAPH } else { Terms::OF_GRID }
    }

    /// Says where each symbol stands, in the form `B=f,g W=a,b`. The symbols keep their order.
    pub(crate) fn placement<'a>(
        &self,
        symbols: impl IntoIterator<Item = (Square, &'a str)>,
        labels: Labels,
    ) -> String {
        let symbols = symbols.into_iter().collect_vec();
        let group = |symbol: &str| {
            let squares = symbols.iter().filter(|(_, other)| *other == symbol);
            format!("{symbol}={}", squares.map(|&(at, _)| self.label(at, labels)).join(","))
        };
        symbols.iter().map(|&(_, symbol)| symbol).unique().map(group).join(" ")
    }

    /// Reads the names of a graph's vertices, separated by spaces, commas or semicolons.
    ///
    /// # Errors
    /// If a word names no vertex.
    #[doc(hidden)]
    pub fn read_vertices(&self, text: &str) -> Result<Vec<Square>, Error> {
        let is_gap = |letter: char| letter.is_whitespace() || letter == ',' || letter == ';';
        let mut squares = Vec::new();
        let mut rest = text.trim_start_matches(is_gap);
        while !rest.is_empty() {
            let (square, after) = self.leading_vertex(rest, is_gap)?;
            squares.push(square);
            rest = after.trim_start_matches(is_gap);
        }
        Ok(squares)
    }

    /// Reads the two vertices of a move on a graph, such as `a-b`.
    ///
    /// # Errors
    /// If `text` is not two names of vertices with a hyphen between them.
    #[doc(hidden)]
    pub fn read_edge(&self, text: &str) -> Result<[Square; 2], Error> {
        let is_gap = |letter: char| letter == '-' || letter == ' ';
        let (from, rest) = self.leading_vertex(text.trim(), is_gap)?;
        let not_a_move = || {
            Error::invalid(
                format!("{} is not a move", quoted(text)),
                "write two vertices, as in `a-b`",
            )
        };
        let rest = rest.trim_start().strip_prefix('-').ok_or_else(not_a_move)?;
        let (to, rest) = self.leading_vertex(rest.trim_start(), is_gap)?;
        if rest.is_empty() { Ok([from, to]) } else { Err(not_a_move()) }
    }

    /// Reads the name of a vertex from the start of `text`, and returns the rest of the text too.
    ///
    /// The name may be in quotes. Otherwise it is the shortest name of a vertex that is followed by
    /// a gap or by the end. So `New York` needs its quotes only if `New` is a vertex as well.
    pub(crate) fn find_leading_vertex<'t>(
        &self,
        text: &'t str,
        is_gap: impl Fn(char) -> bool,
    ) -> Option<(Square, &'t str)> {
        let graph = self.graph.as_ref()?;
        if let Some((name, rest)) = leading_quoted(text) {
            return Some((square_of(find(graph, &name)?), rest));
        }
        let mut ends = possible_ends(text, graph.longest_name, is_gap);
        ends.find_map(|end| Some((square_of(find(graph, &text[..end])?), &text[end..])))
    }

    /// Like [`Self::find_leading_vertex`], with an error if there is no such vertex.
    pub(crate) fn leading_vertex<'t>(
        &self,
        text: &'t str,
        is_gap: impl Fn(char) -> bool,
    ) -> Result<(Square, &'t str), Error> {
        self.find_leading_vertex(text, &is_gap).ok_or_else(|| {
            if let Some((name, _)) = leading_quoted(text) {
                return self.unknown_vertex(&name);
            }
            // The unknown name is a tuple, or as many words as resemble some name, or one word.
            let ends = possible_ends(text, 100, &is_gap).take(6).collect_vec();
            let end_of_tuple = text.find(')').filter(|_| text.starts_with('(')).map(|at| at + 1);
            let end = end_of_tuple
                .or_else(|| {
                    ends.iter().copied().find(|&end| self.near_name(&text[..end]).is_some())
                })
                .or(ends.first().copied());
            self.unknown_vertex(&text[..end.unwrap_or(text.len())])
        })
    }

    /// The name of a vertex that `name` could be a typing mistake for: it differs in letter case,
    /// or by one edit for every four characters.
    fn near_name(&self, name: &str) -> Option<String> {
        /// Comparing more names than this would be slow.
        const MOST_COMPARED: usize = 10_000;
        let typed: String = name.chars().take(64).flat_map(char::to_lowercase).collect();
        let is_near = |known: &String| {
            strsim::osa_distance(&typed, &known.to_lowercase()) <= known.chars().count() / 4
        };
        self.squares().take(MOST_COMPARED).map(|at| self.name(at)).find(is_near)
    }

    /// The error for a name that no vertex has, with a guess at what was meant.
    fn unknown_vertex(&self, name: &str) -> Error {
        let help = if let Some(near) = self.near_name(name) {
            format!("did you mean {}?", quoted(&near))
        } else if name == "W" || name == "B" {
            format!("`{name}` is a piece: give a piece's symbol first, and then its vertices")
        } else if name.contains('-') && name.split('-').all(|part| self.square(part).is_ok()) {
            "in a chain a hyphen joins two vertices, so write each edge of this one as a pair, \
             such as [\"Saint-Malo\", \"Rennes\"]"
                .into()
        } else {
            format!("its vertices are {}", square_list(self.squares().map(|at| self.written(at))))
        };
        Error::invalid(format!("the graph has no vertex {}", quoted(name)), help)
    }
}

/// The places where a name at the start of `text` could end: before a gap, or with the text. They
/// are at most `longest` bytes in.
fn possible_ends(
    text: &str,
    longest: usize,
    is_gap: impl Fn(char) -> bool,
) -> impl Iterator<Item = usize> {
    let letters = text.char_indices().skip(1).take_while(move |&(end, _)| end <= longest);
    let gaps = letters.filter(move |&(_, letter)| is_gap(letter)).map(|(end, _)| end);
    gaps.chain((text.len() <= longest).then_some(text.len()))
}

/// The vertex with this name. networkx names the vertices of a lattice as Python prints a tuple,
/// such as `(0, 1)`, so `0,1` and `(0,1)` find that vertex too.
fn find(graph: &NamedGraph, name: &str) -> Option<usize> {
    let as_tuple = || {
        let inside = name.strip_prefix('(').map_or(Some(name), |rest| rest.strip_suffix(')'))?;
        graph.find(&format!("({})", inside.split(',').map(str::trim).join(", ")))
    };
    graph.find(name).or_else(|| name.contains(',').then(as_tuple)?)
}

/// Characters that mean something in an edge list, where a space would end a name and `#` would
/// begin a comment. In a name they are written as in a web address.
const ESCAPES: [(&str, &str); 6] =
    [("%", "%25"), (" ", "%20"), ("#", "%23"), ("\"", "%22"), ("{", "%7B"), (">", "%3E")];

/// What stands for a vertex in an edge list.
pub(crate) fn edge_list_id(name: &str) -> String {
    ESCAPES.iter().fold(name.into(), |id: String, (sign, escape)| id.replace(sign, escape))
}

/// Undoes [`edge_list_id`]. Text that it cannot have written, such as `100%`, is a name as it is.
pub(crate) fn name_of_edge_list_id(id: &str) -> Cow<'_, str> {
    if !id.contains('%') {
        return id.into();
    }
    let name =
        ESCAPES.iter().rfold(id.into(), |name: String, (sign, escape)| name.replace(escape, sign));
    if edge_list_id(&name) == id { name.into() } else { id.into() }
}

pub(crate) fn is_plain(name: &str) -> bool {
    name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

/// The name in double quotes, escaped as a string is in JSON.
fn in_quotes(name: &str) -> String {
    serde_json::Value::from(name).to_string()
}

/// If `text` begins with a name as [`in_quotes`] writes it: that name, and the rest of the text.
pub(crate) fn leading_quoted(text: &str) -> Option<(String, &str)> {
    if !text.starts_with('"') {
        return None;
    }
    let mut strings = serde_json::Deserializer::from_str(text).into_iter();
    let name = strings.next()?.ok()?;
    Some((name, &text[strings.byte_offset()..]))
}
