//! `kgraph tour`.

use std::path::PathBuf;

use itertools::Itertools;
use kgraph::front_end::{amount, tour_opening};
use kgraph::{
    BigUint, Board, Content, Labels, Picture, PictureFormat, PictureOptions, Square, Terrain,
    TourCount, TourOptions, TourOutcome,
};

use crate::cli::arguments::{BoardArgs, InputBoard, LimitArgs, Uses};
use crate::cli::failure::Failure;
use crate::cli::messages::warn;
use crate::cli::output::{OutputFile, Stdout};
use crate::cli::picture;
use crate::cli::remedy::stop_notice;
use crate::cli::status::Status;

/// Find, count or check a tour of every square or vertex, or say why there is none
#[derive(clap::Args)]
#[command(
    mut_arg("start", |flag| flag.hide(true)),
    mut_arg("goal", |flag| flag.hide(true)),
    after_help = "Examples:\n  kgraph tour 8x8 --closed -o tour.svg\n  kgraph tour 5x5 --count\n  \
                        kgraph tour 6x6 | kgraph tour - --check"
)]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct TourArgs {
    /// A file, a built-in puzzle's name, a diagram, a FEN, - for standard input, or a size such as
    /// 8x8 or 8
    board: PathBuf,
    /// End one move from the first square
    #[arg(long)]
    closed: bool,
    /// The first square: a name such as d5, or file and rank such as 4,5
    #[arg(long, value_name = "SQUARE")]
    from: Option<String>,
    /// The last square
    #[arg(long, value_name = "SQUARE")]
    to: Option<String>,
    /// Keep the diagram's numbers as fixed steps, counted from 1
    #[arg(long)]
    clues: bool,
    /// Check a diagram that is numbered in full, from 0 or from 1
    #[arg(long, conflicts_with_all = ["clues", "count"])]
    check: bool,
    /// Count the tours; an open tour counts once for each direction
    #[arg(long)]
    count: bool,
    /// Also draw the tour, as .svg, .png or .pdf
    #[arg(short, long, value_name = "FILE", conflicts_with = "count")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reader: BoardArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// The format and the file of the picture, if one was asked for.
type PictureFile<'a> = Option<(PictureFormat, OutputFile<'a>)>;

impl TourArgs {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        self.reader.refuse_puzzle_flags("to fix the ends of a tour, use `--from` and `--to`")?;
        let uses = if self.clues {
            Uses::Numbers(Content::Clues)
        } else if self.check {
            Uses::Numbers(Content::Steps)
        } else {
            Uses::BareBoard
        };
        let source = self.reader.board(&self.board, uses)?;
        out.as_read.clone_from(&source.diagram);
        let board = source.setup.board();
        let square = |text: &Option<String>| {
            let read =
                |text: &str| Terrain::from(board.clone()).read_square(text, self.reader.zero_based);
            text.as_deref().map(|text| read(text).map(|(square, _)| square)).transpose()
        };
        let mut options = TourOptions::default();
        options.closed = self.closed;
        options.from = square(&self.from)?;
        options.to = square(&self.to)?;
        options.movement = self.reader.movement();
        if self.clues {
            options.clues.clone_from(&source.numbers);
            if options.clues.is_empty() {
                warn(&format!("the {} has no numbers, so there are no clues", board.terms().board));
            }
        }
        let mut picture = None;
        if let Some(path) = &self.output {
            picture = Some((
                picture::format_of(path, picture::STILL)?,
                OutputFile::new(path, &[&self.board])?,
            ));
            PictureOptions::default().check(board)?;
        }
        if self.count {
            self.count(&source, options, out)
        } else if self.check {
            self.check(&source, options, picture, out)
        } else {
            self.find(&source, options, picture, out)
        }
    }

    fn noun(&self) -> &'static str {
        if self.closed { "closed tour" } else { "tour" }
    }

    /// Prints an answer that does not show the board itself.
    fn say(
        &self,
        source: &InputBoard,
        object: &impl serde::Serialize,
        text: &str,
        out: &mut Stdout,
    ) -> std::io::Result<()> {
        if !self.json {
            out.lines(source.as_read())?;
        }
        out.either(self.json, &source.setup.board().labelled(object, Labels::Names), text)
    }

    fn count(
        &self,
        source: &InputBoard,
        mut options: TourOptions,
        out: &mut Stdout,
    ) -> Result<Status, Failure> {
        let count = self.limits.watch(|limits| {
            options.limits = limits;
            TourCount::of(source.setup.board(), &options)
        })?;
        let convention = if !options.clues.is_empty() {
            "each way to fill in the numbers counts"
        } else if self.closed {
            "a cycle counts once, wherever it starts and either way round"
        } else if options.to.is_some() {
            "each ends where it was asked to"
        } else {
            "each direction counts"
        };
        let (status, text) = match (&count.tours, count.memory_needed) {
            (Ok(tours), _) => {
                let status = if *tours == BigUint::ZERO { Status::No } else { Status::Answered };
                (status, format!("{} ({convention}).", amount(tours, &format!("{}s", self.noun()))))
            }
            (Err(stop), needed) => {
                let needed = needed.map(|bytes| format!(" It needs roughly {}.", size_flag(bytes)));
                let notice = stop_notice(*stop) + &needed.unwrap_or_default();
                (Status::Stopped, format!("The tours were not counted. {notice}"))
            }
        };
        self.say(source, &count, &text, out)?;
        Ok(status)
    }

    fn check(
        &self,
        source: &InputBoard,
        mut options: TourOptions,
        picture: PictureFile<'_>,
        out: &mut Stdout,
    ) -> Result<Status, Failure> {
        let board = source.setup.board();
        let check = kgraph::check_tour(board, &source.numbers, &options)?;
        options.closed = check.is_closed;
        if let Some((step, reason)) = &check.fault {
            if picture.is_some() {
                warn("it is not a tour, so no picture was drawn");
            }
            self.say(source, &check, &format!("Not valid: step {step} is bad: {reason}."), out)?;
            return Ok(Status::No);
        }
        self.draw(board, &check.tour, &options, picture)?;
        let kind = if check.is_closed { "a closed" } else { "an open" };
        self.say(
            source,
            &check,
            &format!("Valid: {kind} tour of {}.", extent(board, &check.tour)),
            out,
        )?;
        Ok(Status::Answered)
    }

    fn draw(
        &self,
        board: &Board,
        tour: &[Square],
        options: &TourOptions,
        picture: PictureFile<'_>,
    ) -> Result<(), Failure> {
        let Some((format, file)) = picture else { return Ok(()) };
        picture::draw(&Picture::of_tour_with(board, tour, options, format)?, &file, &self.limits)
    }

    fn find(
        &self,
        source: &InputBoard,
        mut options: TourOptions,
        picture: PictureFile<'_>,
        out: &mut Stdout,
    ) -> Result<Status, Failure> {
        let board = source.setup.board();
        let outcome = self.limits.watch(|limits| {
            options.limits = limits;
            kgraph::find_tour(board, &options)
        })?;
        let (status, text) = match &outcome {
            TourOutcome::Found(tour) => {
                self.draw(board, tour, &options, picture)?;
                if self.json {
                    out.json(&board.labelled(&outcome, Labels::Names))?;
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
        self.say(source, &outcome, &text, out)?;
        Ok(status)
    }

    /// Prints the board with the number of its step on each square, or a graph's tour as a walk.
    fn print(&self, board: &Board, tour: &[Square], out: &mut Stdout) -> std::io::Result<()> {
        let heading = format!("{}{}.", tour_opening(self.closed), extent(board, tour));
        out.lines([heading, String::new()])?;
        if board.is_graph() {
            return out.lines([tour.iter().map(|&square| board.written(square)).join("-")]);
        }
        let mut steps = vec![0; tour.len()];
        for (index, step) in tour.iter().filter_map(|&square| board.index_of(square)).zip(1_u32..) {
            steps[index] = step;
        }
        out.lines(board.grid_lines(kgraph::Notation::Name, |square| {
            board.index_of(square).map_or(0, |index| steps[index]).to_string()
        }))
    }
}

/// `64 squares, from a1 to c2`.
fn extent(board: &Board, tour: &[Square]) -> String {
    let [first, last] = [tour[0], tour[tour.len() - 1]].map(|square| board.written(square));
    format!("{}, from {first} to {last}", board.terms().count(tour.len()))
}

/// A size as `--max-memory` takes it, rounded up to two significant digits: `130M`, `3G`.
fn size_flag(bytes: u64) -> String {
    // Use the largest unit that the size has at least two of. A unit is 2^shift bytes.
    let (shift, unit) = [(40, 'T'), (30, 'G')]
        .into_iter()
        .find(|(shift, _)| bytes >> shift >= 2)
        .unwrap_or((20, 'M'));
    let units = bytes.div_ceil(1 << shift).max(1);
    let place_of_second_digit = 10_u64.pow(units.ilog10().saturating_sub(1));
    format!("{}{unit}", units.next_multiple_of(place_of_second_digit))
}
