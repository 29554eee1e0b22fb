//! The arguments of `kgraph distance`.

use std::path::PathBuf;

use kgraph::DistanceMethod;

use crate::cli::arguments::{BoardArgs, LimitArgs, keyword};

const EXAMPLES: &str = "\
Examples:
  kgraph distance 8x8 a1 h8
  kgraph distance infinite 0,0 -7,7 --quiet
  kgraph distance 8x8 a1 --via 'h8 a8 h1 d4'
  kgraph distance 8/8/8/3q4/8/8/8/8 h8 a1 --safe -o search.gif";

/// Measure one piece's distance between two places, on any board or graph
#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    mut_arg("start", |flag| flag.hide(true)),
    mut_arg("goal", |flag| flag.hide(true)),
    group = clap::ArgGroup::new("question").args(["all", "via", "walks", "meet", "batch"])
)]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct DistanceArgs {
    /// A board or puzzle file, a diagram, a FEN, - for standard input, a size such as 8x8 or 8,
    /// `infinite` or `quarter`
    pub(super) board: PathBuf,
    /// A square: a name such as d5, or file and rank such as 4,5; on a graph, a vertex
    #[arg(required_unless_present = "batch")]
    pub(super) from: Option<String>,
    /// Another square; without it, the distance to every square
    pub(super) to: Option<String>,
    /// Treat the other pieces as obstacles; the piece on FROM moves
    #[arg(long)]
    pub(super) around: bool,
    /// As --around, and never land on a square that an enemy attacks; TO may hold one
    #[arg(long)]
    pub(super) safe: bool,
    /// Visit these squares on the way, in the best order; without TO, end at the last
    #[arg(long, value_name = "SQUARES")]
    pub(super) via: Vec<String>,
    /// With --via: visit the squares in the order given
    #[arg(long, requires = "via")]
    pub(super) in_order: bool,
    /// Count the ways to make exactly N moves from FROM, and to end on TO if it is given
    #[arg(long, value_name = "N")]
    pub(super) walks: Option<usize>,
    /// Find where pieces from FROM and from these squares can meet, in the fewest moves in all
    #[arg(long, value_name = "SQUARES", conflicts_with_all = ["to", "around", "safe"])]
    pub(super) meet: Vec<String>,
    /// With --meet: give the piece that goes farthest as few moves as possible
    #[arg(long, requires = "meet")]
    pub(super) soonest: bool,
    /// How to measure
    #[arg(long, default_value = "auto")]
    #[arg(ignore_case = true, value_parser = keyword::<DistanceMethod>())]
    pub(super) method: DistanceMethod,
    /// List every shortest path
    #[arg(long, requires = "to", conflicts_with = "quiet")]
    pub(super) all: bool,
    /// Print the number alone, -1 if there is no way
    #[arg(long, short, conflicts_with = "json")]
    pub(super) quiet: bool,
    /// Read lines of FROM TO from a file or -, and print one number for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "around", "safe"])]
    pub(super) batch: Option<PathBuf>,
    /// Also draw the levels of the search and a path: still (.svg, .png, .pdf) or animated (.gif)
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["via", "walks", "meet", "batch"])]
    pub(super) output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) reader: BoardArgs,
    #[command(flatten)]
    pub(super) limits: LimitArgs,
}

/// Puts a space before a square such as `-1,2`, so that it is not taken for a flag. The space is
/// ignored when the square is read. Any other argument is returned as it is.
pub fn protect_negative_pair(argument: std::ffi::OsString) -> std::ffi::OsString {
    let is_negative_pair = |text: &&str| {
        text.strip_prefix('-').is_some_and(|rest| {
            rest.starts_with(|letter: char| letter.is_ascii_digit()) && rest.contains(',')
        })
    };
    argument
        .to_str()
        .filter(is_negative_pair)
        .map(|pair| format!(" {pair}").into())
        .unwrap_or(argument)
}
