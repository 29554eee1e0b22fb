//! `kgraph render`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use kgraph::front_end::{Keyword, Keywords, PackOptions, PackPage, Paper, Remedy, printout};
use kgraph::{
    Booklet, Hidden, Labels, Outcome, Picture, PictureFormat, PictureOptions, Puzzle, Solution,
    SolveOptions, Verdict, View, harmless,
};

use super::verify;
use crate::cli::arguments::{BoardArgs, LimitArgs, Uses, keyword};
use crate::cli::failure::Failure;
use crate::cli::input::folder;
use crate::cli::messages::{note, warn};
use crate::cli::output::{OutputFile, Stdout};
use crate::cli::remedy::stop_advice;
use crate::cli::status::Status;
use crate::cli::{input, interrupt, picture};

/// How long to search for an answer that the picture only mentions.
const CAPTION_TIME: Duration = Duration::from_secs(3);
/// How long to search for each solution of a pack, which is a booklet or a page of levels.
const PACK_TIME: Duration = Duration::from_secs(20);

const TIMEOUT_HELP: &str = "Stop each search after this long, and draw the best known; drawing \
                            takes its own time [default: 3, unless the picture shows the moves; \
                            20 for each of several puzzles]";

const EXAMPLES: &str = "\
Examples:
  kgraph render four_knights -o four_knights.html
  kgraph render guarini --hide answer,source --view overlay+graph -o slide.pdf
  kgraph render guarini four_knights -o booklet.pdf";

/// Draw a puzzle as a picture, an animation, a page to play on, or a booklet
#[derive(clap::Args)]
#[command(mut_arg("timeout", |timeout| timeout.help(TIMEOUT_HELP)), after_help = EXAMPLES)]
pub struct RenderArgs {
    /// A puzzle or board file, a diagram, a FEN, - for standard input, or a size such as 8x8;
    /// several, or a folder, make a booklet (.pdf) or a page of levels (.html)
    #[arg(required = true, value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
    /// The picture: still (.svg, .png, .pdf), animated (.gif) or playable (.html); or -
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The file format [default: by the extension of FILE, or svg for -]
    #[arg(long, ignore_case = true, value_parser = keyword::<PictureFormat>())]
    format: Option<PictureFormat>,
    /// What to show [default: both; in a booklet, board]
    #[arg(long, ignore_case = true, value_parser = keyword::<View>())]
    view: Option<View>,
    /// Leave these out, separated by commas
    #[arg(long, value_name = "PARTS", value_delimiter = ',')]
    #[arg(ignore_case = true, value_parser = keyword::<PicturePart>())]
    hide: Vec<PicturePart>,
    /// Draw the position after move K of the solution
    #[arg(long, value_name = "K")]
    at: Option<usize>,
    /// The picture's width in pixels
    #[arg(long, value_name = "PIXELS")]
    width: Option<u32>,
    /// Play a GIF this many times as fast
    #[arg(long, value_name = "FACTOR")]
    speed: Option<f64>,
    /// How to name the squares
    #[arg(long, default_value = "names", ignore_case = true, value_parser = keyword::<Labels>())]
    labels: Labels,
    /// Show this solution, in any form that `verify` reads
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// The title of a booklet, or of a page of levels
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Print the fewest moves beside each puzzle, as a challenge
    #[arg(long)]
    targets: bool,
    /// The size of a booklet's pages [default: a4]
    #[arg(long, ignore_case = true, value_parser = keyword::<Paper>())]
    paper: Option<Paper>,
    #[command(flatten)]
    reader: BoardArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// What `--hide` can leave out.
#[derive(Clone, Copy)]
enum PicturePart {
    Answer,
    Hints,
    Title,
    Description,
    Source,
    Goal,
    Names,
}

impl Keywords for PicturePart {
    const KEYWORDS: &'static [Keyword<Self>] = &[
        Keyword::new("answer", Self::Answer, "The length, the solution and the hints"),
        Keyword::new("hints", Self::Hints, "A page's Hint button"),
        Keyword::new("title", Self::Title, "The title"),
        Keyword::new("description", Self::Description, "The description"),
        Keyword::new("source", Self::Source, "The credit"),
        Keyword::new("goal", Self::Goal, "The marks that show the goal"),
        Keyword::new("names", Self::Names, "The names of the squares"),
    ];
}

impl PicturePart {
    fn hide(self, hidden: &mut Hidden) {
        match self {
            Self::Answer => hidden.answer = true,
            Self::Hints => hidden.hints = true,
            Self::Title => hidden.title = true,
            Self::Description => hidden.description = true,
            Self::Source => hidden.source = true,
            Self::Goal => hidden.goal = true,
            Self::Names => hidden.names = true,
        }
    }
}

impl RenderArgs {
    pub fn run(mut self, out: &mut Stdout) -> Result<Status, Failure> {
        let has_pack_flag = self.title.is_some() || self.targets || self.paper.is_some();
        let is_pack = self.puzzles.len() > 1 || self.puzzles[0].is_dir() || has_pack_flag;
        let listed = self.puzzles.iter().map(|argument| folder::puzzles_at(argument));
        self.puzzles = listed.flatten_ok().try_collect()?;
        let options = self.options(is_pack)?;
        if has_pack_flag && !matches!(options.format, PictureFormat::Pdf | PictureFormat::Html) {
            return Err(Failure::new(
                "`--title`, `--targets` and `--paper` are for a booklet or a page of levels",
                "name a .pdf or an .html file, or leave them out",
            ));
        }
        let inputs: Vec<&Path> =
            self.puzzles.iter().chain(&self.solution).map(PathBuf::as_path).collect();
        input::at_most_one_stdin(inputs.iter().copied())?;
        let file = if input::is_stdin(&self.output) {
            let is_text = matches!(options.format, PictureFormat::Svg | PictureFormat::Html);
            if !is_text && std::io::stdout().is_terminal() {
                return Err(Failure::new(
                    "this format is not text, and standard output is a terminal",
                    "name a file, or use a pipe",
                ));
            }
            OutputFile::stdout()
        } else {
            OutputFile::new(&self.output, &inputs)?
        };
        let status = if is_pack {
            self.pack(options, &file)?
        } else {
            self.picture(&self.puzzles[0], options, &file)?
        };
        if !file.is_stdout() && status != Status::No {
            out.lines([format!("Wrote {}.", self.output.display())])?;
        }
        Ok(status)
    }

    fn options(&self, is_pack: bool) -> Result<PictureOptions, Failure> {
        let mut options = PictureOptions::default();
        options.format = match self.format {
            None if !input::is_stdin(&self.output) => {
                picture::format_of(&self.output, picture::ALL)?
            }
            format => format.unwrap_or_default(),
        };
        let is_booklet = is_pack && options.format != PictureFormat::Html;
        options.view = self.view.unwrap_or(if is_booklet { View::Board } else { View::Both });
        options.labels = self.labels;
        options.at = self.at;
        options.speed = self.speed;
        options.width = self.width;
        for part in &self.hide {
            part.hide(&mut options.hidden);
        }
        Ok(options)
    }

    /// Solves `puzzle`, with this `timeout` unless the user gave one.
    fn solve(&self, puzzle: &Puzzle, timeout: Option<Duration>) -> Result<Outcome, Failure> {
        Ok(self.limits.or_timeout(timeout).watch(|limits| {
            let mut options = SolveOptions::default();
            options.limits = limits;
            kgraph::solve(puzzle, &options)
        })?)
    }

    /// Draws one puzzle, or a board that poses none.
    fn picture(
        &self,
        argument: &Path,
        options: PictureOptions,
        file: &OutputFile<'_>,
    ) -> Result<Status, Failure> {
        let source = self.reader.board(argument, Uses::Pieces)?;
        if self.view == Some(View::Board) {
            source.setup.board().require_grid("`--view board`", Remedy::DrawGraphAlone)?;
        }
        let needs_puzzle =
            self.solution.is_some() || options.view == View::States || options.at.is_some();
        let puzzle = match source.puzzle {
            Ok(puzzle) => puzzle.with_labels(self.labels),
            Err(failure) if needs_puzzle => return Err(failure),
            Err(_) => {
                let picture = Picture::of_setup(&source.setup, options)?;
                return picture::draw(&picture, file, &self.limits).map(|()| Status::Answered);
            }
        };
        // What cannot be drawn is refused before the search.
        options.check(source.setup.board())?;
        let mut at_the_start = options;
        at_the_start.at = None;
        let lay_out = |outcome: Option<&Outcome>, solution: Option<&Solution>, options| {
            self.limits.watch_output(|limits| {
                Picture::of_puzzle_within(&puzzle, outcome, solution, options, &limits)
            })
        };
        let problem = lay_out(None, None, at_the_start)?;
        problem.check_memory(&self.limits.limits())?;
        let mut given = None;
        if let Some(path) = &self.solution {
            given = self.read_solution(&puzzle, path)?;
            if given.is_none() {
                return Ok(Status::No);
            }
        }
        if options.hidden.answer && !options.shows_moves() {
            warn_if_words_give_answer(&puzzle, options.hidden, argument);
            return picture::draw(&problem, file, &self.limits).map(|()| Status::Answered);
        }
        drop(problem);
        let needs_solution = options.shows_moves() && given.is_none();
        let outcome = self.solve(&puzzle, (!needs_solution).then_some(CAPTION_TIME))?;
        if needs_solution && !matches!(outcome, Outcome::Optimal { .. }) {
            for line in printout::verdict(&outcome, puzzle.setup().metric(), stop_advice) {
                note(&harmless(&line));
            }
        }
        picture::draw(&lay_out(Some(&outcome), given.as_ref(), options)?, file, &self.limits)?;
        let is_stopped = needs_solution && matches!(outcome, Outcome::Stopped { .. });
        Ok(if is_stopped { Status::Stopped } else { Status::Answered })
    }

    /// Reads the solution in a file. If it is not valid, this says why and returns `None`.
    fn read_solution(&self, puzzle: &Puzzle, path: &Path) -> Result<Option<Solution>, Failure> {
        let (verdict, _) = verify::read_verdict(puzzle, path, self.reader.zero_based)?;
        Ok(match verdict {
            Verdict::Valid(solution) => Some(solution),
            verdict => {
                note(&harmless(&verify::in_words(puzzle, &verdict)));
                None
            }
        })
    }

    /// Writes a booklet, or a page of levels.
    fn pack(&self, options: PictureOptions, file: &OutputFile<'_>) -> Result<Status, Failure> {
        let is_page = options.format == PictureFormat::Html;
        if self.solution.is_some() {
            return Err(Failure::new("`--solution` is for one puzzle alone", "leave it out"));
        } else if is_page && self.paper.is_some() {
            return Err(Failure::new("a web page has no paper", "leave out `--paper`"));
        }
        let paper = self.paper.unwrap_or_default();
        let pack = PackOptions { title: self.title.clone(), targets: self.targets, paper };
        let labelled =
            |argument: &PathBuf| Ok((self.reader.puzzle(argument)?.with_labels(self.labels), None));
        let mut puzzles = self.puzzles.iter().map(labelled).collect::<Result<Vec<_>, Failure>>()?;
        // What cannot be drawn is refused before the searches.
        if is_page {
            PackPage::new(&puzzles, options, &pack)?;
        } else {
            Booklet::of_pack(&puzzles, options, &pack)?;
        }
        let status = self.solve_pack(&mut puzzles, options.hidden)?;
        if is_page {
            let page = PackPage::new(&puzzles, options, &pack)?;
            file.write(|out| page.write(out))?;
        } else {
            let booklet = Booklet::of_pack(&puzzles, options, &pack)?;
            picture::warn_of_missing(booklet.missing_characters());
            self.limits
                .watch_output(|limits| file.write(|out| booklet.write_within(out, &limits)))?;
        }
        Ok(status)
    }

    /// Gives each puzzle its outcome, unless the pack will show nothing of it.
    fn solve_pack(
        &self,
        puzzles: &mut [(Puzzle, Option<Outcome>)],
        hidden: Hidden,
    ) -> Result<Status, Failure> {
        let mut status = Status::Answered;
        for ((puzzle, known), argument) in puzzles.iter_mut().zip(&self.puzzles) {
            if hidden.answer && !self.targets {
                warn_if_words_give_answer(puzzle, hidden, argument);
                continue;
            }
            let outcome = self.solve(puzzle, Some(PACK_TIME))?;
            if interrupt::was_raised() {
                return Err(Failure::Interrupted(format!(
                    "{} was not written",
                    self.output.display()
                )));
            }
            if matches!(outcome, Outcome::Stopped { .. }) {
                warn(&format!(
                    "{} is not proved, so only its bounds are given",
                    input::name(argument)
                ));
                status = Status::Stopped;
            }
            *known = Some(outcome);
        }
        Ok(status)
    }
}

/// Warns if the answer is to be hidden, but the file's own words state a length, as the title
/// "A swap in 56 moves" does.
fn warn_if_words_give_answer(puzzle: &Puzzle, hidden: Hidden, argument: &Path) {
    let spec = puzzle.setup().to_spec();
    let unit = puzzle.setup().metric().to_string();
    let stated_length = |text: &str| {
        let mut pairs = text.split_whitespace().tuple_windows();
        let (number, _) = pairs
            .find(|(number, next)| number.parse::<usize>().is_ok() && next.starts_with(&unit))?;
        Some(format!("{number} {unit}"))
    };
    let parts = [
        ("title", spec.title, hidden.title),
        ("description", spec.description, hidden.description),
        ("source", spec.source, hidden.source),
    ];
    for (part, text, is_hidden) in parts {
        if !is_hidden && let Some(answer) = text.as_deref().and_then(stated_length) {
            warn(&format!(
                "the {part} of {} says `{answer}`; to leave it out, use `--hide answer,{part}`",
                input::name(argument)
            ));
        }
    }
}
