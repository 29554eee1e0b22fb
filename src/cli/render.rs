//! `kgraph render`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use kgraph::{
    Labels, Outcome, Picture, PictureFormat, PictureOptions, Puzzle, Solution, SolveOptions,
    Verdict, View,
};

use super::choices::{Choices, LABELS, PICTURES, by_extension, one_of};
use super::ending::{Failure, Status, note, warn};
use super::file::OutputFile;
use super::limits::LimitArgs;
use super::output::Stdout;
use super::source::SourceArgs;
use super::text::harmless;
use super::unused::Takes;
use super::{input, solve, verify};

/// How long to search for an answer that the picture only mentions.
const CAPTION_TIME: Duration = Duration::from_secs(3);

const TIMEOUT_HELP: &str = "Stop the search after this long, and draw the best known; drawing \
                            takes its own time [default: 3, unless the picture shows the moves]";

/// Draw the board, its untangled graph and the solution
#[derive(clap::Args)]
#[command(
    mut_arg("timeout", |timeout| timeout.help(TIMEOUT_HELP)),
    after_help = "Example:\n  kgraph puzzles four_knights | kgraph render - -o four_knights.html"
)]
pub struct Args {
    /// A puzzle or board file, a diagram or FEN, -, or a size such as 8x8 or 8
    puzzle: PathBuf,
    /// The picture: still (.svg, .png), animated (.gif) or playable (.html)
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// What to show
    #[arg(long, default_value = "both", ignore_case = true, value_parser = one_of(VIEWS))]
    view: View,
    /// How to name the squares
    #[arg(long, default_value = "names", ignore_case = true, value_parser = one_of(LABELS))]
    labels: Labels,
    /// Show this solution, in any form that `verify` reads
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

const VIEWS: Choices<View> = &[
    ("both", View::Both, "The board and the graph side by side"),
    ("board", View::Board, "The board alone"),
    ("graph", View::Graph, "The graph alone"),
    ("overlay", View::Overlay, "The graph's edges over the board"),
    ("strip", View::Strip, "The position after each walk, for print"),
];

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let mut options = PictureOptions::default();
        options.format = by_extension(&self.output, &PICTURES)?;
        options.view = self.view;
        options.labels = self.labels;
        let inputs: Vec<&Path> =
            self.solution.as_deref().into_iter().chain([&*self.puzzle]).collect();
        let file = OutputFile::new(&self.output, &inputs)?;
        let (source, puzzle) = if let Some(solution) = &self.solution {
            input::at_most_one_stdin(&self.puzzle, solution)?;
            self.source.posed(&self.puzzle).map(|(puzzle, source)| (source, Some(puzzle)))?
        } else {
            self.source.board(&self.puzzle, Takes::Pieces)?
        };
        // What cannot be drawn is refused before the search.
        let bare = Picture::of_setup(&source.setup, options)?;
        bare.check_memory(&self.limits.limits())?;
        let (picture, status) = match &puzzle {
            Some(puzzle) => {
                match self.solution.as_deref().map(|path| brought(puzzle, path)).transpose()? {
                    Some(None) => return Ok(Status::No),
                    brought => self.of_puzzle(puzzle, brought.flatten().as_ref(), options)?,
                }
            }
            None => (bare, Status::Answered),
        };
        draw(&picture, &file, &self.limits)?;
        if !file.is_stdout() {
            out.lines([format!("Wrote {}.", self.output.display())])?;
        }
        Ok(status)
    }

    fn of_puzzle(
        &self,
        puzzle: &Puzzle,
        brought: Option<&Solution>,
        picture: PictureOptions,
    ) -> Result<(Picture, Status), Failure> {
        let shows_moves = picture.view == View::Strip
            || matches!(picture.format, PictureFormat::Gif | PictureFormat::Html);
        let needs_solution = shows_moves && brought.is_none();
        let outcome =
            self.limits.or_timeout((!needs_solution).then_some(CAPTION_TIME)).watch(|limits| {
                let mut options = SolveOptions::default();
                options.limits = limits;
                kgraph::solve(puzzle, &options)
            })?;
        if needs_solution && !matches!(outcome, Outcome::Optimal { .. }) {
            note(&harmless(&solve::verdict(&outcome, puzzle.setup().metric())));
        }
        let status = if needs_solution && matches!(outcome, Outcome::Stopped { .. }) {
            Status::Stopped
        } else {
            Status::Answered
        };
        Ok((Picture::of_puzzle(puzzle, &outcome, brought, picture)?, status))
    }
}

pub fn draw(picture: &Picture, file: &OutputFile<'_>, limits: &LimitArgs) -> Result<(), Failure> {
    let missing: String = picture.missing_characters().into_iter().take(20).collect();
    if !missing.is_empty() {
        warn(&format!("the picture's font lacks the characters {missing}, so they show as boxes"));
    }
    limits.watch_output(|limits| file.write(|out| picture.write_within(out, &limits)))
}

/// The solution in a file; none, after saying why, if it is not valid.
fn brought(puzzle: &Puzzle, path: &Path) -> Result<Option<Solution>, Failure> {
    Ok(match input::read(path, |bytes| puzzle.verify_text(bytes, false))? {
        Verdict::Valid(solution) => Some(solution),
        verdict => {
            note(&harmless(&verify::in_words(puzzle, &verdict)));
            None
        }
    })
}
