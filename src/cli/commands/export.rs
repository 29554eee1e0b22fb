//! `kgraph export`.

use std::path::PathBuf;

use kgraph::front_end::{Keyword, Keywords};
use kgraph::{Export, ExportFormat, Labels, Layout};

use crate::cli::arguments::{BoardArgs, Uses, by_extension, keyword};
use crate::cli::failure::Failure;
use crate::cli::input;
use crate::cli::output::{OutputFile, Stdout};
use crate::cli::status::Status;

/// Write the move graph, or the graph of positions, for another tool
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kgraph export four_knights --layout \
                        untangled -o graph.dot")]
pub struct ExportArgs {
    /// A file, a built-in puzzle's name, a diagram, a FEN, - for standard input, or a size such as
    /// 8x8 or 8
    board: PathBuf,
    /// The file format [default: by the extension of FILE, or dot]
    #[arg(long, ignore_case = true, value_parser = keyword::<ExportFormat>())]
    format: Option<ExportFormat>,
    /// Which graph
    #[arg(long, default_value = "moves")]
    #[arg(ignore_case = true, value_parser = keyword::<ExportedGraph>())]
    graph: ExportedGraph,
    /// Where the squares go [default: board]
    #[arg(long, ignore_case = true, value_parser = keyword::<Layout>())]
    layout: Option<Layout>,
    /// How to name the nodes
    #[arg(long, default_value = "names", ignore_case = true, value_parser = keyword::<Labels>())]
    labels: Labels,
    /// Write to a file rather than to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reader: BoardArgs,
}

#[derive(Clone, Copy)]
enum ExportedGraph {
    Moves,
    States,
}

impl Keywords for ExportedGraph {
    const KEYWORDS: &'static [Keyword<Self>] = &[
        Keyword::new("moves", Self::Moves, "Squares, and the moves between them"),
        Keyword::new("positions", Self::States, "A puzzle's positions, up to 100,000").or("states"),
    ];
}

/// A format's keyword is also its extension, and so are these.
const OTHER_EXTENSIONS: [(&str, ExportFormat); 4] = [
    ("gv", ExportFormat::Dot),
    ("net", ExportFormat::Pajek),
    ("edgelist", ExportFormat::Edges),
    ("txt", ExportFormat::Edges),
];

impl ExportArgs {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let path = self.output.as_deref().filter(|path| !input::is_stdin(path));
        let extensions: Vec<_> = ExportFormat::KEYWORDS
            .iter()
            .map(|format| (format.word, format.value))
            .chain(OTHER_EXTENSIONS)
            .collect();
        let format = match (self.format, path) {
            (None, Some(path)) => by_extension(path, &extensions)?,
            (format, _) => format.unwrap_or_default(),
        };
        let file = path.map(|path| OutputFile::new(path, &[&self.board])).transpose()?;
        let export = match self.graph {
            ExportedGraph::Moves => Export::moves(
                &self.reader.board(&self.board, Uses::Pieces)?.setup,
                self.layout.unwrap_or_default(),
                self.labels,
            )?,
            ExportedGraph::States if self.layout.is_some() => {
                return Err(Failure::new(
                    "`--layout` places squares, and the graph of positions has none",
                    "leave out `--layout`",
                ));
            }
            ExportedGraph::States => {
                Export::states(&self.reader.puzzle(&self.board)?, self.labels)?
            }
        };
        match file {
            Some(file) => file.write(|out| export.write(format, out))?,
            None => export.write(format, out)?,
        }
        Ok(Status::Answered)
    }
}
