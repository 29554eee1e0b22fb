//! The board, and where a piece can go on it when nothing is in its way.
//!
//! In format 1 the board is a grid, and moves are worked out from the coordinates of its squares.
//! In format 2 it is a graph, and its edges are listed. The other modules call a vertex a square,
//! and a move along an edge a leap.

use std::collections::HashMap;
use std::num::NonZeroU32;

use crate::certificate::{Army, Statement};
use crate::refusal::{Refusal, readable};

/// A file and a rank.
type Place = (i64, i64);

pub enum Board<'a> {
    Grid(Grid),
    Graph(Graph<'a>),
}

pub struct Grid {
    /// The place of each square.
    places: Vec<Place>,
    /// The square at each place.
    index: HashMap<Place, usize>,
    wrap: [Option<NonZeroU32>; 2],
}

pub struct Graph<'a> {
    /// The vertex that has each name.
    index: HashMap<&'a str, usize>,
    /// The sorted neighbours of each vertex.
    neighbours: Vec<Vec<usize>>,
}

impl<'a> Board<'a> {
    /// Checks that the statement has the keys of its `format`, and that they describe a board.
    pub fn new(statement: &'a Statement, format: u32) -> Result<Self, Refusal> {
        let Statement { squares, wrap, vertices, edges, armies, .. } = statement;
        let leaps = |army: &Army| {
            army.fixed.is_none() && army.leaps.as_ref().is_some_and(|leaps| leaps.len() <= 8)
        };
        let follows_edges = |army: &Army| army.fixed.is_some() && army.leaps.is_none();
        match (format, squares, vertices, edges) {
            (1, Some(squares), None, None) => {
                readable(armies.iter().all(leaps), "an army needs `leaps`, and has eight at most")?;
                Grid::new(squares, *wrap).map(Self::Grid)
            }
            (2, None, Some(vertices), Some(edges)) if *wrap == [None; 2] => {
                readable(armies.iter().all(follows_edges), "an army needs `fixed`, not `leaps`")?;
                Graph::new(vertices, edges).map(Self::Graph)
            }
            _ => Err(Refusal::Unreadable(
                "format 1 needs `squares`, and format 2 needs `vertices` and `edges`".into(),
            )),
        }
    }

    /// The square that has this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        match self {
            Self::Grid(grid) => grid.index.get(&place(name)?).copied(),
            Self::Graph(graph) => graph.index.get(name).copied(),
        }
    }

    /// The squares that a piece of `army` reaches from `from`. Some may be listed twice.
    pub fn reach(&self, army: &Army, from: usize) -> Vec<usize> {
        match self {
            _ if army.is_fixed() => Vec::new(),
            Self::Grid(grid) => {
                let landings = grid.landings(army, from);
                let squares = landings.filter_map(|place| grid.index.get(&place).copied());
                squares.filter(|&to| to != from).collect()
            }
            Self::Graph(graph) => graph.neighbours[from].clone(),
        }
    }

    /// Whether `to` is within the [`Self::reach`] of `from`.
    pub fn reaches(&self, army: &Army, from: usize, to: usize) -> bool {
        match self {
            _ if army.is_fixed() || from == to => false,
            Self::Grid(grid) => grid.landings(army, from).any(|place| place == grid.places[to]),
            Self::Graph(graph) => graph.neighbours[from].binary_search(&to).is_ok(),
        }
    }

    /// The work of listing the reach of `from`, in bytes. On a grid it is too little to count.
    pub fn work_of_reach(&self, from: usize) -> usize {
        match self {
            Self::Grid(_) => 0,
            Self::Graph(graph) => size_of_val(&graph.neighbours[from][..]),
        }
    }
}

/// The place of a square's name: `c2` is (3, 2), and `aa1` is (27, 1).
fn place(name: &str) -> Option<Place> {
    let (letters, digits) = name.split_at(name.bytes().take_while(u8::is_ascii_lowercase).count());
    let file = |file: i64, letter: u8| 26 * file + i64::from(letter - b'a') + 1;
    let rank = digits.parse::<u32>().ok()?;
    // The limit of six letters keeps the file's number from overflowing.
    (1..=6).contains(&letters.len()).then(|| (letters.bytes().fold(0, file), rank.into()))
}

impl Grid {
    fn new(squares: &[String], wrap: [Option<NonZeroU32>; 2]) -> Result<Self, Refusal> {
        let places: Vec<Place> = squares.iter().filter_map(|name| place(name)).collect();
        let index: HashMap<_, _> = places.iter().copied().zip(0..).collect();
        readable(index.len() == squares.len(), "`squares` must be different names, such as c2")?;
        let fits = |coordinate: i64, length: Option<NonZeroU32>| {
            length.is_none_or(|length| (1..=length.get().into()).contains(&coordinate))
        };
        let [files, ranks] = wrap;
        let is_framed = places.iter().all(|&(file, rank)| fits(file, files) && fits(rank, ranks));
        readable(is_framed, "a square lies beyond `wrap`")?;
        Ok(Self { places, index, wrap })
    }

    /// The places that the leaps of `army` land on, whether or not a square is there.
    fn landings(&self, army: &Army, from: usize) -> impl Iterator<Item = Place> {
        let (file, rank) = self.places[from];
        let [files, ranks] = self.wrap;
        let round = |coordinate: i64, length: Option<NonZeroU32>| {
            length.map_or(coordinate, |length| (coordinate - 1).rem_euclid(length.get().into()) + 1)
        };
        let legs = army.leaps.iter().flatten().map(|legs| legs.map(i64::from));
        legs.flat_map(|[a, b]| {
            [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)]
        })
        .map(move |(x, y)| (round(file + x, files), round(rank + y, ranks)))
    }
}

impl<'a> Graph<'a> {
    fn new(vertices: &'a [String], edges: &[[String; 2]]) -> Result<Self, Refusal> {
        readable(edges.len() <= 200_000, "it has more than 200,000 edges")?;
        let index: HashMap<&str, usize> = vertices.iter().map(String::as_str).zip(0..).collect();
        readable(index.len() == vertices.len(), "`vertices` must be different names")?;
        let mut neighbours = vec![Vec::new(); vertices.len()];
        for edge in edges {
            match edge.each_ref().map(|name| index.get(name.as_str())) {
                [Some(&one), Some(&other)] if one != other => {
                    neighbours[one].push(other);
                    neighbours[other].push(one);
                }
                _ => readable(false, format!("the edge {edge:?} does not join two vertices"))?,
            }
        }
        for list in &mut neighbours {
            list.sort_unstable();
        }
        Ok(Self { index, neighbours })
    }
}
