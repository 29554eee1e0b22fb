//! `kgraph tour`.

use std::io::Write;
use std::path::PathBuf;

use kgraph::{
    BigUint, Board, Picture, PictureOptions, Square, Terrain, TourCount, TourOptions, TourOutcome,
};

use super::choices::{PICTURES, by_extension};
use super::ending::{Failure, Status};
use super::file::OutputFile;
use super::input;
use super::limits::{LimitArgs, stop_notice};
use super::output::Stdout;
use super::text::amount;

/// Find or count knight's tours, or say why there is none
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kgraph tour 8x8 --closed -o tour.svg\n  kgraph tour 5x5 --count"
)]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct Args {
    /// A board or puzzle file, -, or a size such as 8x8 or 8
    board: PathBuf,
    /// End one move from the first square
    #[arg(long)]
    closed: bool,
    /// The first square: a name such as d5, or file and rank such as 4,5
    #[arg(long, value_name = "SQUARE")]
    from: Option<String>,
    /// Count files and ranks from 0
    #[arg(long)]
    zero_based: bool,
    /// Count the tours: open ones in each direction, closed ones once
    #[arg(long)]
    count: bool,
    /// Also draw the tour, as .svg or .png
    #[arg(short, long, value_name = "FILE", conflicts_with = "count")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let setup = input::setup(
            &self.board,
            input::Takes::BoardFor(kgraph::Movement::KNIGHT),
            self.zero_based,
        )?;
        let mut options = TourOptions::default();
        options.closed = self.closed;
        options.from = self
            .from
            .as_deref()
            .map(|text| Terrain::from(setup.board().clone()).read_square(text, self.zero_based))
            .transpose()?
            .map(|(square, _)| square);
        if self.count {
            self.count(setup.board(), options, out)
        } else {
            self.find(setup.board(), options, out)
        }
    }

    fn noun(&self) -> &'static str {
        if self.closed { "closed tour" } else { "tour" }
    }

    fn count(
        &self,
        board: &Board,
        mut options: TourOptions,
        out: &mut Stdout,
    ) -> Result<Status, Failure> {
        let count = self.limits.watch(|limits| {
            options.limits = limits;
            kgraph::count_tours(board, &options)
        })?;
        let convention = if self.closed {
            "a cycle counts once, wherever it starts and either way round"
        } else {
            "each direction counts"
        };
        let (status, text) = match &count {
            Ok(count) => {
                let status = if *count == BigUint::ZERO { Status::No } else { Status::Answered };
                (status, format!("{} ({convention}).", amount(count, &format!("{}s", self.noun()))))
            }
            Err(stop) => {
                (Status::Stopped, format!("The tours were not counted. {}", stop_notice(*stop)))
            }
        };
        out.either(self.json, &TourCount(count), &text)?;
        Ok(status)
    }

    fn find(
        &self,
        board: &Board,
        mut options: TourOptions,
        out: &mut Stdout,
    ) -> Result<Status, Failure> {
        let mut picture = None;
        if let Some(path) = &self.output {
            picture =
                Some((by_extension(path, &PICTURES[..2])?, OutputFile::new(path, &[&self.board])?));
            PictureOptions::default().check(board)?;
        }
        let outcome = self.limits.watch(|limits| {
            options.limits = limits;
            kgraph::find_tour(board, &options)
        })?;
        let (status, text) = match &outcome {
            TourOutcome::Found(tour) => {
                if let Some((format, file)) = picture {
                    let picture = Picture::of_tour(board, tour, self.closed, format)?;
                    super::render::draw(&picture, &file, &self.limits)?;
                }
                if self.json {
                    out.json(&outcome)?;
                } else {
                    self.print(board, tour, out)?;
                }
                return Ok(Status::Answered);
            }
            TourOutcome::Impossible(reason) => {
                (Status::No, format!("No {}: {reason}.", self.noun()))
            }
            TourOutcome::Stopped(stop) => (
                Status::Stopped,
                format!("None was found, though there may be one. {}", stop_notice(*stop)),
            ),
        };
        out.either(self.json, &outcome, &text)?;
        Ok(status)
    }

    fn print(&self, board: &Board, tour: &[Square], out: &mut Stdout) -> std::io::Result<()> {
        let mut steps = vec![0; tour.len()];
        for (index, step) in tour.iter().filter_map(|&square| board.index_of(square)).zip(1_u32..) {
            steps[index] = step;
        }
        writeln!(
            out,
            "A {} of {}, from {} to {}.\n",
            self.noun(),
            amount(&tour.len(), "squares"),
            tour[0],
            tour[tour.len() - 1]
        )?;
        out.lines(board.grid_lines(kgraph::Notation::Name, |square| {
            board.index_of(square).map_or(0, |index| steps[index]).to_string()
        }))
    }
}
