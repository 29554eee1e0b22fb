//! The words for the library's options, as the command line and Python take them.

use crate::board::{Labels, Wrap};
use crate::export::{ExportFormat, Layout};
use crate::graph::{Avoid, DistanceMethod};
use crate::keyword::{Keyword, Keywords};
#[cfg(feature = "pictures")]
use crate::render::{Paper, PictureFormat, View};
use crate::search::Method;

impl Keywords for Labels {
    const KEYWORDS: &'static [Keyword<Self>] = &[
        Keyword::new("names", Self::Names, "a1, b1 and so on"),
        Keyword::new("numbers", Self::Numbers, "From 0, in reading order"),
    ];
}

#[cfg(feature = "pictures")]
impl Keywords for Paper {
    const KEYWORDS: &'static [Keyword<Self>] = &[
        Keyword::new("a4", Self::A4, "210 by 297 mm"),
        Keyword::new("letter", Self::Letter, "8.5 by 11 inches"),
    ];
}

impl Keywords for Wrap {
    const KEYWORDS: &'static [Keyword<Self>] = &[
        Keyword::new("files", Self::Files, "Join the left side to the right"),
        Keyword::new("ranks", Self::Ranks, "Join the top to the bottom"),
        Keyword::new("both", Self::Both, "Join both, which makes a torus"),
        Keyword::new("none", Self::None, "Join neither, whatever the puzzle says"),
    ];
}

impl Keywords for Method {
    const KEYWORDS: &'static [Keyword<Self>] = &[
        Keyword::new("auto", Self::Auto, "Share the work between the other two"),
        Keyword::new("bfs", Self::Bfs, "Breadth-first search"),
        Keyword::new("heuristic", Self::Heuristic, "Search guided by lower bounds"),
    ];
}

impl Keywords for DistanceMethod {
    const KEYWORDS: &'static [Keyword<Self>] = &[
        Keyword::new("auto", Self::Auto, "A closed form where there is one, else bfs"),
        Keyword::new("bfs", Self::Bfs, "Breadth-first search"),
        Keyword::new("dfs", Self::Dfs, "Backtracking, on up to 10,000 squares"),
    ];
}

impl Keywords for Avoid {
    const KEYWORDS: &'static [Keyword<Self>] = &[
        Keyword::new("pieces", Self::Pieces, "The squares that other pieces stand on"),
        Keyword::new("attacks", Self::Attacks, "Also the squares that an enemy attacks"),
    ];
}

impl Keywords for Layout {
    const KEYWORDS: &'static [Keyword<Self>] = &[
        Keyword::new("board", Self::Board, "As on the board"),
        Keyword::new("untangled", Self::Untangled, "So that the graph's shape shows"),
    ];
}

impl Keywords for ExportFormat {
    const KEYWORDS: &'static [Keyword<Self>] = &[
        Keyword::new("dot", Self::Dot, "Graphviz (.dot, .gv)"),
        Keyword::new("graphml", Self::GraphMl, "GraphML (.graphml)"),
        Keyword::new("pajek", Self::Pajek, "Pajek (.net, .pajek)"),
        Keyword::new("json", Self::Json, "Node-link JSON (.json)"),
        Keyword::new("edges", Self::Edges, "An edge list (.edges, .edgelist, .txt)"),
        Keyword::new("ncol", Self::Ncol, "A bare edge list with no comments, for igraph (.ncol)"),
    ];
}

/// Each word is also the extension of such a file.
#[cfg(feature = "pictures")]
impl Keywords for PictureFormat {
    const KEYWORDS: &'static [Keyword<Self>] = &[
        Keyword::new("svg", Self::Svg, "A still picture that scales"),
        Keyword::new("png", Self::Png, "A still picture in pixels"),
        Keyword::new("pdf", Self::Pdf, "A still picture for print"),
        Keyword::new("gif", Self::Gif, "The solution, move by move"),
        Keyword::new("html", Self::Html, "A page to play on"),
    ];
}

#[cfg(feature = "pictures")]
impl Keywords for View {
    const KEYWORDS: &'static [Keyword<Self>] = &[
        Keyword::new("both", Self::Both, "The board and the graph side by side"),
        Keyword::new("board", Self::Board, "The board alone"),
        Keyword::new("graph", Self::Graph, "The graph alone"),
        Keyword::new("overlay", Self::Overlay, "The graph's edges over the board"),
        Keyword::new("overlay+graph", Self::OverlayAndGraph, "The overlay beside the graph"),
        Keyword::new("strip", Self::Strip, "A small board for each play of the solution"),
        Keyword::new(
            "graph-strip",
            Self::GraphStrip,
            "A small graph for each play of the solution",
        ),
        Keyword::new(
            "positions",
            Self::States,
            "Every position as a dot, by distance from the start",
        )
        .or("states"),
    ];
}
