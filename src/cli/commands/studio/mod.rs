//! `kgraph studio`: the editor in `web/studio/`, served to this machine alone.

mod assets;
mod http;
mod server;

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use kgraph::front_end::studio::{self, SEARCH_MEMORY, SEARCH_TIME};
use kgraph::{Color, Piece};

use crate::cli::arguments::{BoardArgs, LimitArgs, Uses};
use crate::cli::failure::Failure;
use crate::cli::messages::note;
use crate::cli::output::Stdout;
use crate::cli::status::Status;

/// The port is the same each time, so that a bookmarked puzzle still opens.
const USUAL_PORT: u16 = 8642;

/// Draw a puzzle in the browser, and watch its graph and its answer change
#[derive(clap::Args)]
#[command(
    mut_arg("timeout", |timeout| timeout.help("Stop each search after this long [default: 60]")),
    mut_arg("max_memory", |memory| memory.help("The memory for each search [default: 512M]")),
    group = clap::ArgGroup::new("changes").multiple(true).requires("puzzle")
        .args(["empty", "hole", "holes", "wrap", "piece"]),
    after_help = "Example:\n  kgraph studio four_knights"
)]
pub struct StudioArgs {
    /// A puzzle or board file, a diagram, a FEN, - for standard input, or a size, to begin with; it
    /// is only read
    puzzle: Option<PathBuf>,
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = USUAL_PORT)]
    port: u16,
    /// Print the address, but do not open it
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    reader: BoardArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl StudioArgs {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let mut spec = if let Some(argument) = &self.puzzle {
            let source = self.reader.board(argument, Uses::Pieces)?;
            source.puzzle.map_or_else(|_| source.setup.to_spec(), |puzzle| puzzle.to_spec())
        } else {
            studio::default_puzzle()
        };
        if let Some(movement) = self.reader.piece
            && spec.start.is_empty()
        {
            // On a bare board, these are the pieces to paint with.
            for (symbol, color) in [("W", Color::White), ("B", Color::Black)] {
                spec.place(Piece::new(symbol, movement, Some(color)), []);
            }
        }
        studio::check_size(&spec)?;
        let listening = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port))
            .and_then(|listener| Ok((listener.local_addr()?, listener)));
        let (address, listener) = listening.map_err(|error| {
            let why = match error.kind() {
                std::io::ErrorKind::AddrInUse => "it is in use".into(),
                _ => error.to_string(),
            };
            Failure::new(
                format!("cannot listen on port {}: {why}", self.port),
                "give another `--port`, or `--port 0` for any free one",
            )
        })?;
        let url = format!("http://{address}/");
        writeln!(out, "{url}")?;
        out.flush()?;
        note("The studio is at that address, for this machine only. Ctrl-C ends it.");
        if !self.no_open && open::that_detached(&url).is_err() {
            note("No browser could be started; open the address in one.");
        }
        let limits = self.limits.or_timeout(Some(SEARCH_TIME)).or_memory(SEARCH_MEMORY);
        server::Server::new(address.port(), spec, limits).serve(&listener);
        Ok(Status::Answered)
    }
}
