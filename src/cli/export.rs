//! `kgraph export`.

use std::path::PathBuf;

use kgraph::{Export, ExportFormat, Labels, Layout};

use super::choices::{Choices, LABELS, by_extension, one_of};
use super::ending::{Failure, Status};
use super::file::OutputFile;
use super::input;
use super::output::Stdout;
use super::source::SourceArgs;
use super::unused::Takes;

/// Write the move graph, or the graph of positions, for another tool
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kgraph puzzles four_knights | kgraph export - --layout \
                        untangled -o graph.dot")]
pub struct Args {
    /// A board or puzzle file, a diagram or FEN, -, or a size such as 8x8 or 8
    board: PathBuf,
    /// The file format [default: by the extension of FILE, or dot]
    #[arg(long, ignore_case = true, value_parser = one_of(FORMATS))]
    format: Option<ExportFormat>,
    /// Which graph
    #[arg(long, default_value = "moves", ignore_case = true, value_parser = one_of(GRAPHS))]
    graph: Graph,
    /// Where the squares go [default: board]
    #[arg(long, ignore_case = true, value_parser = one_of(LAYOUTS))]
    layout: Option<Layout>,
    /// How to name the nodes
    #[arg(long, default_value = "names", ignore_case = true, value_parser = one_of(LABELS))]
    labels: Labels,
    /// Write to a file rather than to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Clone, Copy)]
enum Graph {
    Moves,
    States,
}

const GRAPHS: Choices<Graph> = &[
    ("moves", Graph::Moves, "Squares, and the moves between them"),
    ("states", Graph::States, "A puzzle's positions, up to 100,000"),
];
const LAYOUTS: Choices<Layout> = &[
    ("board", Layout::Board, "As on the board"),
    ("untangled", Layout::Untangled, "So that the graph's shape shows"),
];
const FORMATS: Choices<ExportFormat> = &[
    ("dot", ExportFormat::Dot, "Graphviz (.dot, .gv)"),
    ("graphml", ExportFormat::GraphMl, "GraphML (.graphml)"),
    ("pajek", ExportFormat::Pajek, "Pajek (.net, .pajek)"),
    ("json", ExportFormat::Json, "Node-link JSON (.json)"),
    ("edges", ExportFormat::Edges, "An edge list (.edges, .edgelist, .txt)"),
    ("ncol", ExportFormat::Ncol, "A bare edge list with no comments, for igraph (.ncol)"),
];
const OTHER_EXTENSIONS: [(&str, ExportFormat); 4] = [
    ("gv", ExportFormat::Dot),
    ("net", ExportFormat::Pajek),
    ("edgelist", ExportFormat::Edges),
    ("txt", ExportFormat::Edges),
];

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let path = self.output.as_deref().filter(|path| !input::is_stdin(path));
        let extensions: Vec<_> = FORMATS
            .iter()
            .map(|&(name, format, _)| (name, format))
            .chain(OTHER_EXTENSIONS)
            .collect();
        let format = match (self.format, path) {
            (None, Some(path)) => by_extension(path, &extensions)?,
            (format, _) => format.unwrap_or_default(),
        };
        let file = path.map(|path| OutputFile::new(path, &[&self.board])).transpose()?;
        let export = match self.graph {
            Graph::Moves => Export::moves(
                &self.source.board(&self.board, Takes::Pieces)?.setup,
                self.layout.unwrap_or_default(),
                self.labels,
            )?,
            Graph::States if self.layout.is_some() => {
                return Err(Failure::new(
                    "`--layout` places squares, and the graph of positions has none",
                    "leave out `--layout`",
                ));
            }
            Graph::States => Export::states(&self.source.puzzle(&self.board)?, self.labels)?,
        };
        match file {
            Some(file) => file.write(|out| export.write(format, out))?,
            None => export.write(format, out)?,
        }
        Ok(Status::Answered)
    }
}
