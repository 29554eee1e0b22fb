//! `kgraph distance`.

use std::io::Write;
use std::path::PathBuf;

use itertools::Itertools;
use kgraph::{DistanceMethod, Movement, Navigator, Notation, Route, Square, Terrain};
use serde_json::json;

use super::choices::{Choices, one_of, piece};
use super::ending::{Failure, Status};
use super::output::Stdout;
use super::text::amount;
use super::{batch, input};

/// Measure one piece's distance between squares, on any board
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kgraph distance 8x8 a1 h8\n  kgraph distance infinite 0,0 -7,7 --quiet"
)]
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
        let route = navigator.route(from, to)?;
        let all = self.all.then(|| navigator.all_paths(from, to)).transpose()?;
        let names =
            |path: &Vec<Square>| path.iter().map(|square| square.written(notation)).collect_vec();
        let (from, to) = (from.written(notation), to.written(notation));
        if self.json {
            let count = route
                .as_ref()
                .map_or(Some("0".into()), |route| route.count.as_ref().map(ToString::to_string));
            let mut object = json!({"distance": route.as_ref().map(|route| route.distance), "path": route.as_ref().and_then(|route| route.path.as_ref().map(names)), "paths": count});
            if let Some(note) = route.as_ref().and_then(left_out) {
                object["note"] = note.into();
            }
            if let Some(all) = all {
                object["all_paths"] = all.iter().map(names).collect();
            }
            out.json(&object)?;
        } else if let Some(route) = &route {
            let count = route
                .count
                .as_ref()
                .map(|count| format!(", by {}", amount(count, "shortest paths")))
                .unwrap_or_default();
            writeln!(out, "{from} to {to}: {}{count}.", amount(&route.distance, "moves"))?;
            let joint = if notation == Notation::Name
                && !from.contains(',')
                && navigator.terrain().board().is_some()
            {
                "-"
            } else {
                " -> "
            };
            out.lines(
                all.as_deref()
                    .unwrap_or(route.path.as_slice())
                    .iter()
                    .map(|path| names(path).join(joint)),
            )?;
            out.lines(left_out(route))?;
        } else {
            writeln!(out, "{to} is unreachable from {from} for a {}.", self.piece)?;
        }
        Ok(if route.is_some() { Status::Answered } else { Status::No })
    }

    fn everywhere(
        &self,
        navigator: &mut Navigator,
        from: Square,
        notation: Notation,
        out: &mut Stdout,
    ) -> Result<Status, Failure> {
        let distances = navigator
            .distances(from)?
            .map(|distance| distance.and_then(|distance| u32::try_from(distance).ok()))
            .collect_vec();
        let Some(board) = navigator.terrain().board() else {
            unreachable!("distances are listed on finite boards only")
        };
        if self.json {
            // Written as it goes: the board may have millions of squares.
            write!(out, "{{\"distances\":{{")?;
            for (index, (square, distance)) in board.squares().zip(&distances).enumerate() {
                write!(
                    out,
                    "{}\"{}\":{}",
                    if index == 0 { "" } else { "," },
                    square.written(notation),
                    json!(distance)
                )?;
            }
            writeln!(out, "}}}}")?;
            return Ok(Status::Answered);
        }
        let unreachable = if self.quiet { "-1" } else { "-" };
        out.lines(board.grid_lines(notation, |square| {
            board
                .index_of(square)
                .and_then(|index| distances[index])
                .map_or(unreachable.into(), |distance| distance.to_string())
        }))?;
        if !self.quiet {
            let missed = Some(distances.iter().filter(|distance| distance.is_none()).count())
                .filter(|&missed| missed > 0);
            let missed = missed
                .map(|missed| format!(" {} (-) cannot be reached.", amount(&missed, "squares")))
                .unwrap_or_default();
            writeln!(
                out,
                "\nThe farthest square is {} from {}.{missed}",
                amount(distances.iter().flatten().max().unwrap_or(&0), "moves"),
                from.written(notation)
            )?;
        }
        Ok(Status::Answered)
    }
}

fn left_out(route: &Route) -> Option<&'static str> {
    match (&route.path, &route.count) {
        (None, _) => {
            Some("The path and the number of paths are left out: they are too large to print.")
        }
        (_, None) => Some("The number of paths is left out: there are too many to count quickly."),
        _ => None,
    }
}
