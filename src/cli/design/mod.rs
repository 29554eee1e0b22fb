//! `kgraph design`.

use std::io::Write;
use std::path::PathBuf;

use itertools::Itertools;
use kgraph::{DesignOptions, Designs, Metric};

use super::choices::{Choices, one_of};
use super::ending::{Failure, Status, note};
use super::file::OutputFile;
use super::limits::{LimitArgs, stop_notice};
use super::output::Stdout;
use super::source::SourceArgs;
use super::text::{amount, harmless};
use super::unused::Takes;

/// Find the hardest swaps on a board
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  kgraph design 4x4 --white 2 --black 2 --squares 10 -o hardest.toml"
)]
pub struct Args {
    /// A board or puzzle file, a diagram or FEN, -, or a size such as 4x4 or 4; up to 64 squares
    board: PathBuf,
    /// The number of white knights
    #[arg(long, value_name = "N")]
    white: usize,
    /// The number of black knights
    #[arg(long, value_name = "N")]
    black: usize,
    /// Also choose the board: any K squares whose move graph is connected
    #[arg(long, value_name = "K")]
    squares: Option<usize>,
    /// How many puzzles to list
    #[arg(long, value_name = "N", default_value_t = 5)]
    top: usize,
    /// Only puzzles of just this length
    #[arg(long, value_name = "N")]
    length: Option<usize>,
    /// Only puzzles with one shortest solution, not counting that solution played backwards
    #[arg(long)]
    unique: bool,
    /// What the length counts
    #[arg(long, default_value = "moves", ignore_case = true, value_parser = one_of(METRICS))]
    metric: Metric,
    /// Where a local search starts, if a full sweep is out of reach
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Do only part I, from 1, of a sweep split into N parts
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = shard)]
    shard: (usize, usize),
    /// Write the hardest as a puzzle file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

const METRICS: Choices<Metric> = &[
    ("moves", Metric::Moves, "Every move"),
    ("plays", Metric::Plays, "Runs of moves by one knight"),
];

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    text.split_once('/')
        .and_then(|(part, parts)| part.trim().parse().ok().zip(parts.trim().parse().ok()))
        .ok_or("write the part and the number of parts, such as 1/4")
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let (source, _) = self.source.board(&self.board, Takes::Nothing)?;
        let file =
            self.output.as_deref().map(|path| OutputFile::new(path, &[&self.board])).transpose()?;
        let mut options = DesignOptions::new(self.white, self.black);
        options.movement = self.source.movement();
        options.squares = self.squares;
        options.top = self.top;
        options.length = self.length;
        options.unique = self.unique;
        options.metric = self.metric;
        options.seed = self.seed;
        options.shard = self.shard;
        let designs = self.limits.watch(|limits| {
            options.limits = limits;
            kgraph::design(source.setup.board(), &options)
        })?;
        if !self.json {
            out.lines(source.as_read())?;
        }
        self.print(&designs, out)?;
        out.flush()?;
        match (file, designs.puzzles.first()) {
            (Some(file), Some(best)) => {
                file.write(|out| out.write_all(best.to_toml(&self.command(&designs)).as_bytes()))?;
            }
            (Some(_), None) => note("No puzzle was found, so no file was written."),
            (None, _) => {}
        }
        Ok(if designs.stopped.is_some() {
            Status::Stopped
        } else if designs.puzzles.is_empty() {
            Status::No
        } else {
            Status::Answered
        })
    }

    /// The arguments that decide what is found.
    fn command(&self, designs: &Designs) -> String {
        let board = harmless(&self.source.words(&self.board).join(" "));
        let arguments = [
            Some(format!("kgraph design {board} --white {} --black {}", self.white, self.black)),
            self.squares.map(|squares| format!("--squares {squares}")),
            self.length.map(|length| format!("--length {length}")),
            self.unique.then(|| "--unique".into()),
            (self.metric != Metric::Moves).then(|| format!("--metric {}", self.metric)),
            (self.shard.1 > 1).then(|| format!("--shard {}/{}", self.shard.0, self.shard.1)),
            designs.stopped.map(|_| format!("--seed {}", self.seed)),
        ];
        arguments.into_iter().flatten().join(" ")
    }

    fn print(&self, designs: &Designs, out: &mut Stdout) -> std::io::Result<()> {
        if self.json {
            return out.json(designs);
        }
        for (index, design) in designs.puzzles.iter().enumerate() {
            writeln!(
                out,
                "{}. {}: {}",
                index + 1,
                amount(&design.length, &self.metric.to_string()),
                design.start
            )?;
            out.lines(
                design
                    .start
                    .split('/')
                    .map(|row| format!("   {}", row.replace('#', " ").chars().join(" ")))
                    .chain([String::new()]),
            )?;
        }
        let scope = if self.shard.1 > 1 {
            format!(" of shard {}/{}", self.shard.0, self.shard.1)
        } else {
            String::new()
        };
        match (designs.stopped, designs.puzzles.is_empty()) {
            (None, false) => writeln!(out, "Every placement{scope} was tried."),
            (None, true) => {
                writeln!(out, "Every placement{scope} was tried, and none is such a puzzle.")
            }
            (Some(stop), _) => writeln!(
                out,
                "Not every placement was tried, so there may be harder ones. {}",
                stop_notice(stop)
            ),
        }
    }
}
