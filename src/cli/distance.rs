//! `kgraph distance`.

use std::io::Write;
use std::path::PathBuf;

use itertools::Itertools;
use kgraph::{DistanceMethod, Movement, Navigator, Notation, RouteReport, Square, Terrain};

use super::choices::{Choices, one_of, piece};
use super::ending::{Failure, Status};
use super::output::Stdout;
use super::text::amount;
use super::{batch, input};

/// Measure one piece's distance between squares, on any board
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  kgraph distance 8x8 a1 h8\n  kgraph distance infinite 0,0 \
                        -7,7 --quiet")]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct Args {
    /// A board or puzzle file, -, a size such as 8x8 or 8, `infinite` or `quarter`
    board: PathBuf,
    /// A square: a name such as d5, or file and rank such as 4,5
    #[arg(required_unless_present = "batch")]
    from: Option<String>,
    /// Another square; without it, the distance to every square
    to: Option<String>,
    /// A named piece, or the legs of a leap such as 1,3
    #[arg(long, value_name = "NAME|A,B", default_value = "knight", value_parser = piece)]
    piece: Movement,
    /// How to measure
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = one_of(METHODS))]
    method: DistanceMethod,
    /// List every shortest path
    #[arg(long, requires = "to", conflicts_with = "quiet")]
    all: bool,
    /// Print the number alone, -1 if there is no way
    #[arg(long, short, conflicts_with = "json")]
    quiet: bool,
    /// Count files and ranks from 0
    #[arg(long)]
    zero_based: bool,
    /// Read lines of FROM TO from a file or -, and print one number for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "all"])]
    batch: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

const METHODS: Choices<DistanceMethod> = &[
    ("auto", DistanceMethod::Auto, "A closed form where there is one, else bfs"),
    ("bfs", DistanceMethod::Bfs, "Breadth-first search"),
    ("dfs", DistanceMethod::Dfs, "Backtracking, on up to 10,000 squares"),
];

/// Keeps a square such as `-1,2` from being taken for a flag: a square may have space around it.
pub fn shielded(argument: std::ffi::OsString) -> std::ffi::OsString {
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

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let word = self
            .board
            .to_str()
            .filter(|word| ["infinite", "quarter"].contains(&word.to_lowercase().as_str()));
        let terrain: Terrain = match word.or(input::size(&self.board)) {
            Some(text) => text.parse()?,
            None => input::setup(&self.board, input::Takes::BoardFor(self.piece), self.zero_based)?
                .board()
                .clone()
                .into(),
        };
        let mut navigator = Navigator::new(terrain, self.piece, self.method);
        if let Some(queries) = &self.batch {
            input::at_most_one_stdin(&self.board, queries)?;
            return batch::run(&mut navigator, queries, self.zero_based, self.json, out);
        }
        let square = |text: &str| navigator.terrain().read_square(text, self.zero_based);
        let (from, notation) = square(self.from.as_deref().unwrap_or_default())?;
        match self.to.as_deref().map(square).transpose()? {
            Some((to, _)) if self.quiet => {
                let distance = navigator.distance(from, to)?;
                writeln!(out, "{}", batch::number(distance))?;
                Ok(if distance.is_some() { Status::Answered } else { Status::No })
            }
            Some((to, _)) => self.between(&mut navigator, [from, to], notation, out),
            None => self.everywhere(&mut navigator, from, notation, out),
        }
    }

    fn between(
        &self,
        navigator: &mut Navigator,
        [from, to]: [Square; 2],
        notation: Notation,
        out: &mut Stdout,
    ) -> Result<Status, Failure> {
        let mut report = RouteReport::new(navigator.route(from, to)?, notation);
        report.all_paths = self.all.then(|| navigator.all_paths(from, to)).transpose()?;
        let from = from.written(notation);
        let to = to.written(notation);
        if self.json {
            out.json(&report)?;
        } else if let Some(route) = &report.route {
            let count = route
                .count
                .as_ref()
                .map(|count| format!(", by {}", amount(count, "shortest paths")));
            let moves = amount(&route.distance, "moves");
            writeln!(out, "{from} to {to}: {moves}{}.", count.unwrap_or_default())?;
            let has_names = notation == Notation::Name && navigator.terrain().board().is_some();
            let joint = if has_names { "-" } else { " -> " };
            let paths = report.all_paths.as_deref().unwrap_or(route.path.as_slice());
            out.lines(
                paths
                    .iter()
                    .map(|path| path.iter().map(|square| square.written(notation)).join(joint)),
            )?;
            out.lines(report.note())?;
        } else {
            writeln!(out, "{to} is unreachable from {from} for a {}.", self.piece)?;
        }
        Ok(if report.route.is_some() { Status::Answered } else { Status::No })
    }

    fn everywhere(
        &self,
        navigator: &mut Navigator,
        from: Square,
        notation: Notation,
        out: &mut Stdout,
    ) -> Result<Status, Failure> {
        let map = navigator.map(from, notation)?;
        let Some(board) = navigator.terrain().board().filter(|_| !self.json) else {
            out.json(&map)?;
            return Ok(Status::Answered);
        };
        let unreachable = if self.quiet { "-1" } else { "-" };
        let cell =
            |square: Square| map.at(square).map_or(unreachable.into(), |moves| moves.to_string());
        out.lines(board.grid_lines(notation, cell))?;
        if !self.quiet {
            let distances = board.squares().filter_map(|square| map.at(square));
            let farthest = amount(&distances.clone().max().unwrap_or(0), "moves");
            let missed = match board.square_count() - distances.count() {
                0 => String::new(),
                missed => format!(" {} (-) cannot be reached.", amount(&missed, "squares")),
            };
            writeln!(
                out,
                "\nThe farthest square is {farthest} from {}.{missed}",
                from.written(notation)
            )?;
        }
        Ok(Status::Answered)
    }
}
