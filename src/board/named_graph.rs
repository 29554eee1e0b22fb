//! An undirected graph whose vertices have names, and the checks that it must pass.

use foldhash::HashMap;
use itertools::Itertools;

use super::adjacency::Adjacency;
use crate::error::{Error, quoted};
use crate::number::fit;
use crate::terminal::is_terminal_control;

/// These hold the graph of a board of 500x500, which is the largest that can be exported.
const MAX_VERTICES: usize = 250_000;
const MAX_EDGES: usize = 2_000_000;
const LONGEST_NAME: usize = 64;
/// Drawing multiplies coordinates together, and this keeps the products finite.
const MAX_COORDINATE: f64 = 1e15;

/// Where to draw a vertex: `x` grows to the right, and `y` upwards.
pub(crate) type Place = [f64; 2];

/// The vertices are numbered from 0, in the order in which they were first named.
#[derive(Debug, PartialEq)]
pub(crate) struct NamedGraph {
    pub names: Vec<String>,
    pub edges: Adjacency,
    /// The place of every vertex, if places were given.
    pub places: Option<Vec<Place>>,
    /// The vertices, sorted by name.
    by_name: Vec<u32>,
    /// The number of bytes in the longest name.
    pub longest_name: usize,
}

/// Every coordinate is finite, so a graph is equal to itself.
impl Eq for NamedGraph {}

impl NamedGraph {
    /// The vertex that has exactly this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        let name_of = |&vertex: &u32| self.names[vertex as usize].as_str();
        let place = self.by_name.binary_search_by_key(&name, name_of).ok()?;
        Some(self.by_name[place] as usize)
    }
}

/// Collects a graph's vertices and edges. Every way of reading or building a graph uses this, so
/// all of them keep to the same rules.
#[derive(Default)]
pub(crate) struct GraphBuilder {
    names: Vec<String>,
    numbers: HashMap<String, usize>,
    edges: Vec<(usize, usize)>,
    places: Option<Vec<Place>>,
}

impl GraphBuilder {
    /// The number of the vertex with this name, if it has been added.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Adds a vertex that must not be there yet, and returns its number.
    pub fn add_vertex(&mut self, name: &str) -> Result<usize, Error> {
        check_name(name)?;
        if self.numbers.contains_key(name) {
            let message = format!("two vertices are called {}", quoted(name));
            return Err(Error::invalid(message, "give each vertex a name of its own"));
        }
        if self.names.len() == MAX_VERTICES {
            let help = "use a smaller graph; one with pieces on it may have 10,000 vertices";
            return Err(Error::too_large("the graph has more than 250,000 vertices", help));
        }
        self.numbers.insert(name.into(), self.names.len());
        self.names.push(name.into());
        Ok(self.names.len() - 1)
    }

    /// The number of the vertex with this name, which is added if it is new.
    pub fn find_or_add(&mut self, name: &str) -> Result<usize, Error> {
        self.find(name).map_or_else(|| self.add_vertex(name), Ok)
    }

    /// Joins two vertices. An edge that is added again still counts once.
    pub fn add_edge(&mut self, one: usize, other: usize) -> Result<(), Error> {
        if one == other {
            return Err(Error::invalid(
                format!("this edge is a loop: it joins {} to itself", quoted(&self.names[one])),
                "remove it, as a piece must move to another vertex",
            ));
        }
        // A list may well give each edge in both directions.
        if self.edges.len() == 2 * MAX_EDGES {
            return Err(too_many_edges());
        }
        self.edges.push((one, other));
        Ok(())
    }

    /// Says where to draw each vertex, in their order. All vertices must have been added.
    pub fn set_places(&mut self, places: Vec<Place>) -> Result<(), Error> {
        let is_in_range = |place: &Place| place.iter().all(|it| it.abs() <= MAX_COORDINATE);
        // Adding zero turns -0 into 0, so that equal numbers have equal bits.
        let as_bits = |&vertex: &usize| places[vertex].map(|it| (it + 0.0).to_bits());
        let (message, help) = if places.len() != self.names.len() {
            ("only some of the vertices have one".into(), "give one to every vertex, or to none")
        } else if let Some(vertex) = places.iter().position(|place| !is_in_range(place)) {
            let name = quoted(&self.names[vertex]);
            (format!("the position of {name} is out of range"), "keep it within 10^15 of 0")
        } else if let Some(vertex) = (0..places.len()).duplicates_by(as_bits).next() {
            let name = quoted(&self.names[vertex]);
            (format!("{name} has the same position as another vertex"), "move one of the two")
        } else {
            self.places = Some(places);
            return Ok(());
        };
        Err(Error::invalid(message, help))
    }

    /// Fails if there is no vertex, or there are too many edges.
    pub fn finish(self) -> Result<NamedGraph, Error> {
        let Self { names, edges, places, .. } = self;
        if names.is_empty() {
            let help = "give some edges, such as `a-b-c` in a puzzle file or `a b` in an edge list";
            return Err(Error::invalid("the graph has no vertices", help));
        }
        let edges = Adjacency::from_edges(names.len(), edges);
        if edges.edge_count() > MAX_EDGES {
            return Err(too_many_edges());
        }
        Ok(NamedGraph {
            places,
            by_name: edges.nodes().sorted_by_key(|&vertex| &names[vertex]).map(fit).collect(),
            longest_name: names.iter().map(String::len).max().unwrap_or(0),
            edges,
            names,
        })
    }
}

fn check_name(name: &str) -> Result<(), Error> {
    let has_bad_length = name.trim().is_empty() || name.chars().nth(LONGEST_NAME).is_some();
    let is_unprintable =
        |letter: char| is_terminal_control(letter) || letter.is_whitespace() && letter != ' ';
    if has_bad_length || name.contains(is_unprintable) {
        return Err(Error::invalid(
            format!("{} cannot be the name of a vertex", quoted(name)),
            "use from 1 to 64 characters, with no tabs, line breaks or control characters",
        ));
    }
    if name.trim() != name {
        let message = format!("the name {} begins or ends with a space", quoted(name));
        return Err(Error::invalid(message, "remove that space"));
    }
    Ok(())
}

fn too_many_edges() -> Error {
    let help = "use a smaller graph; one with pieces on it may have 200,000 edges";
    Error::too_large("the graph has more than 2,000,000 edges", help)
}
