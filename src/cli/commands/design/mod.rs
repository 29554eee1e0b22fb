//! `kgraph design`.

mod destination;
mod earlier;
mod pieces;
mod print;
mod range;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use itertools::Itertools;
use kgraph::{DesignOptions, Designs, Labels, Stop, harmless};

use crate::cli::arguments::{BoardArgs, LimitArgs};
use crate::cli::failure::Failure;
use crate::cli::messages::note;
use crate::cli::output::Stdout;
use crate::cli::status::Status;
use crate::cli::{input, interrupt};
use destination::Destination;
use earlier::EarlierLevels;
use pieces::PieceArgs;

const EXAMPLES: &str = "\
Examples:
  kgraph design 4x4 --white 2 --black 2 --squares 10 -o hardest.toml
  kgraph design 4x4 --white 2 --black 2 --squares 7..9 --levels 12 -o pack/
  kgraph design 3x3 --white knight,bishop --levels 3 --append -o pack/
  kgraph design 3x4 --hero --black 2 --no-attack";

const DEFAULT_TOP: usize = 5;

/// Find the hardest puzzles on a board or graph, or make a pack of levels
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("timeout", |timeout| timeout.help(
    "Stop after this long, and give the best puzzles so far [default: about 10 to 30, if there \
     are too many placements to try them all]"
)))]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct DesignArgs {
    /// A board or puzzle file, a diagram, a FEN, - for standard input, or a size such as 4x4 or 4;
    /// up to 64 squares.
    /// Its pieces, goal and rules are used unless --white, --black or --hero is given
    board: PathBuf,
    /// Also choose the board: any K squares whose move graph is connected, or from A to B of them
    #[arg(long, value_name = "K|A..B", value_parser = range::closed)]
    squares: Option<RangeInclusive<usize>>,
    /// Choose only boards whose squares are all joined side to side
    #[arg(long)]
    contiguous: bool,
    /// How many puzzles to list, hardest first
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TOP)]
    top: usize,
    /// Make N different puzzles of rising difficulty instead
    #[arg(long, value_name = "N", conflicts_with = "top")]
    levels: Option<usize>,
    /// Only puzzles of this length, or from A to B; either end may be left out
    #[arg(long, value_name = "N|A..B", value_parser = range::parse)]
    length: Option<RangeInclusive<usize>>,
    /// Only puzzles with this many distinct shortest solutions, as `solve --count` counts them
    #[arg(long, value_name = "N|A..B", value_parser = range::parse)]
    distinct: Option<RangeInclusive<usize>>,
    /// Only puzzles with one shortest solution, not counting that solution played backwards
    #[arg(long)]
    unique: bool,
    /// The random seed; another one gives another pack
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Split the search into N shards and run shard I, counting from 1
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = shard)]
    shard: (usize, usize),
    /// Write the hardest as a puzzle file, or each as a file in FOLDER/
    #[arg(short, long, value_name = "FILE|FOLDER/")]
    output: Option<PathBuf>,
    /// Add the levels to those in FOLDER/, with new numbers, and repeat none of them
    #[arg(long, requires = "levels", requires = "output")]
    append: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pieces: PieceArgs,
    #[command(flatten)]
    reader: BoardArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// The parser for `--shard`.
fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    text.split_once('/')
        .and_then(|(part, parts)| part.trim().parse().ok().zip(parts.trim().parse().ok()))
        .ok_or("write the part and the number of parts, such as 1/4")
}

impl DesignArgs {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let (source, mut options) = self.pieces.read(&self.reader, &self.board)?;
        out.as_read.clone_from(&source.diagram);
        self.apply(&mut options);
        let mut last_number = None;
        if let Some(folder) = self.output.as_deref().filter(|_| self.append) {
            let earlier = EarlierLevels::read(folder)?;
            options.earlier_levels = earlier.puzzles;
            last_number = Some(earlier.last_number);
        }
        let destination = |path| Destination::new(path, &self.board, &options, last_number);
        let destination = self.output.as_deref().map(destination).transpose()?;
        let mut designs = self.limits.watch_for("the greatest length", |limits| {
            options.limits = limits;
            kgraph::design(source.setup.board(), &options)
        })?;
        for level in designs.puzzles.iter_mut().filter_map(|design| design.level.as_mut()) {
            level.number += last_number.unwrap_or(0);
        }
        if interrupt::was_raised() {
            // The signal may have come too late for the search to notice.
            designs.stopped = Some(Stop::Interrupt);
        }
        // The files come first, so that any warning about them is in the JSON. The designs are
        // printed even if they could not be written.
        let receipt = match destination {
            Some(_) if designs.puzzles.is_empty() => {
                note("No puzzle was found, so no file was written.");
                Ok(None)
            }
            Some(destination) => destination.write(&designs.puzzles, &self.credit(&designs)),
            None => Ok(None),
        };
        if self.json {
            out.json(&source.setup.board().labelled(&designs, Labels::Names))?;
        } else {
            out.lines(source.as_read())?;
            out.lines(print::lines(&designs, &options))?;
        }
        let receipt = receipt?;
        if !self.json {
            out.lines(receipt)?;
        }
        let has_all = designs.puzzles.len() >= self.levels.unwrap_or(1);
        Ok(match designs.stopped {
            _ if designs.is_truncated => Status::Stopped,
            // A full pack of levels claims nothing about the puzzles that were not tried, so it
            // counts as an answer even if a limit ended the search.
            Some(stop) if !has_all || self.levels.is_none() || stop == Stop::Interrupt => {
                Status::Stopped
            }
            _ if has_all => Status::Answered,
            _ => Status::No,
        })
    }

    /// Sets the options that these flags give.
    fn apply(&self, options: &mut DesignOptions) {
        options.squares = self.squares.as_ref().map(|sizes| *sizes.start());
        options.most_squares = self.squares.as_ref().map(|sizes| *sizes.end());
        options.contiguous = self.contiguous;
        options.top = self.top;
        options.levels = self.levels;
        if let Some(lengths) = &self.length {
            options.lengths = lengths.clone();
        }
        options.distinct.clone_from(&self.distinct);
        options.unique = self.unique;
        options.seed = self.seed;
        options.shard = self.shard;
    }

    /// The `source` of each file: the command that made it, with a caution if running that command
    /// again may give another puzzle.
    fn credit(&self, designs: &Designs) -> String {
        let command = self.command(designs);
        match designs.stopped {
            Some(stop @ (Stop::Timeout | Stop::Memory | Stop::Interrupt)) => format!(
                "Found by a search that was cut short by {stop}, so another run may not find it: \
                 {command}"
            ),
            _ if input::is_stdin(&self.board) => {
                format!("Made from a board that was given on standard input, by: {command}")
            }
            _ => command,
        }
    }

    /// The command line, with only the arguments that decide what is found.
    fn command(&self, designs: &Designs) -> String {
        let ranges =
            [("squares", &self.squares), ("length", &self.length), ("distinct", &self.distinct)];
        let ranges = ranges.map(|(flag, range)| {
            range.as_ref().map(|range| format!("--{flag} {}", range::written(range)))
        });
        let uses_seed = designs.stopped.is_some() || self.levels.is_some();
        let flags = [
            self.contiguous.then(|| "--contiguous".into()),
            self.unique.then(|| "--unique".into()),
            self.levels.map(|levels| format!("--levels {levels}")),
            self.append.then(|| "--append".into()),
            (self.top > DEFAULT_TOP).then(|| format!("--top {}", self.top)),
            (self.shard.1 > 1).then(|| format!("--shard {}/{}", self.shard.0, self.shard.1)),
            uses_seed.then(|| format!("--seed {}", self.seed)),
        ];
        let words = self.reader.as_typed(&self.board).into_iter().chain(self.pieces.as_typed());
        let words = words.chain(ranges.into_iter().chain(flags).flatten());
        // The limits decide between trying every placement and a local search.
        let mut words = words.chain(self.limits.as_typed());
        harmless(&format!("kgraph design {}", words.join(" ")))
    }
}
