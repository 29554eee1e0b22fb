//! The jobs that the editor can ask for. Each takes and returns JSON.

use std::time::Duration;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::download::{DownloadFormat, download};
use super::hardest::hardest;
use crate::front_end::words::zone_in_words;
use crate::{
    Error, ExplainOptions, Limits, Move, Picture, PictureFormat, PictureOptions, Puzzle, ReadError,
    ReadOptions, Reading, Rules, Setup, SolveOptions, Spec, Square, View, Zone,
};

const LONGEST_SIDE: usize = 40;
/// The time limit for a job that the user is waiting for, such as a hint.
pub(super) const SHORT_WAIT: Duration = Duration::from_secs(8);

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
enum Job {
    /// Reads a file or a pasted grid, and returns its spec.
    Read {
        bytes: Vec<u8>,
        empty: String,
        hole: String,
        /// The file's name, whose extension tells an edge list from a grid.
        name: Option<String>,
    },
    /// Returns the spec in its usual form. The editor checks a saved address in this way.
    Check(Spec),
    /// Returns the layout of the board and its graph, and the zones.
    Draw(Spec),
    Solve(Spec),
    Hint {
        spec: Spec,
        moves: Vec<[Square; 2]>,
    },
    Explain(Spec),
    /// Finds the hardest placement of the spec's pieces.
    Hardest(Spec),
    Download {
        spec: Spec,
        format: DownloadFormat,
    },
}

pub(super) enum JobFailure {
    /// The file that was to be read has these problems.
    File(ReadError),
    /// What was asked for cannot be done.
    Request(Error),
}

impl From<Error> for JobFailure {
    fn from(error: Error) -> Self {
        Self::Request(error)
    }
}

/// Returns the limits for a job, given the longest time that the job should take.
pub(super) type LimitsFor<'a> = &'a dyn Fn(Duration) -> Limits;

/// Checks that a board is small enough to paint on.
///
/// # Errors
/// If it is not.
pub fn check_size(spec: &Spec) -> Result<(), Error> {
    let (files, ranks) = (spec.board.files(), spec.board.ranks());
    if spec.board.is_graph() {
        // A graph has one file for each vertex.
        if files > LONGEST_SIDE.pow(2) {
            return Err(Error::invalid(
                format!("a graph of {files} vertices is too large for the studio"),
                format!("keep it within {}, or use the other commands", LONGEST_SIDE.pow(2)),
            ));
        }
    } else if files.max(ranks) > LONGEST_SIDE {
        return Err(Error::invalid(
            format!("a board of {files}x{ranks} is too large for the studio"),
            format!("keep each side within {LONGEST_SIDE}, or use the other commands"),
        ));
    }
    Ok(())
}

pub(super) fn run(request: &[u8], limits: LimitsFor<'_>) -> Result<Value, JobFailure> {
    let job = serde_json::from_slice(request).map_err(|error| {
        Error::invalid(format!("this is not a puzzle: {error}"), "open one, or draw one")
    })?;
    let posed = |spec: &Spec| check_size(spec).and_then(|()| Puzzle::new(spec));
    Ok(match job {
        Job::Read { bytes, empty, hole, name } => read(&bytes, empty, hole, name)?,
        Job::Check(spec) => check_size(&spec).map(|()| json!(spec))?,
        Job::Draw(spec) => draw(&spec, &limits(SHORT_WAIT))?,
        Job::Solve(spec) => {
            json!(crate::answer(&posed(&spec)?, &solve_options(limits(Duration::MAX)))?)
        }
        Job::Hint { spec, moves } => hint(&posed(&spec)?, &moves, &limits(SHORT_WAIT))?,
        Job::Explain(spec) => explain(&posed(&spec)?, limits(2 * SHORT_WAIT))?,
        Job::Hardest(spec) => hardest(&spec, limits)?,
        Job::Download { spec, format } => download(&spec, format, limits)?,
    })
}

/// Returns what `web/page/types.d.ts` calls `Advice`, with names for the squares.
fn hint(puzzle: &Puzzle, moves: &[[Square; 2]], limits: &Limits) -> Result<Value, Error> {
    let moves = moves.iter().map(|&[from, to]| Move { from, to }).collect_vec();
    let hint = crate::front_end::hint(puzzle, &moves, limits)?;
    Ok(json!({
        "move": hint.best.map(|best| [best.step.from, best.step.to]),
        "left": hint.best.map(|best| best.length_left),
        "isExact": hint.is_exact,
    }))
}

pub(super) fn solve_options(limits: Limits) -> SolveOptions {
    SolveOptions { limits, ..SolveOptions::default() }
}

/// Reads a file as it was written, so that a puzzle with a mistake can be opened and mended.
fn read(
    bytes: &[u8],
    empty: String,
    hole: String,
    name: Option<String>,
) -> Result<Value, JobFailure> {
    let unless_blank = |symbols: String| if symbols.is_empty() { vec![] } else { vec![symbols] };
    let options = ReadOptions {
        empty: unless_blank(empty),
        hole: unless_blank(hole),
        file_name: name,
        is_draft: true,
        ..ReadOptions::default()
    };
    let reading = Reading::new(bytes, &options).map_err(JobFailure::File)?;
    let spec = reading.draft.unwrap_or_else(|| reading.setup.to_spec());
    check_size(&spec)?;
    let warnings = reading.warnings.iter().map(|warning| warning.error.message());
    Ok(json!({"spec": spec, "warnings": warnings.collect_vec()}))
}

/// The board and pieces of a spec, without its rules if the pieces break them. A puzzle that is
/// still being drawn is seldom valid, but its graph should show.
pub(super) fn lenient_setup(spec: &Spec) -> Result<Setup, Error> {
    check_size(spec)?;
    let mut without_rules = spec.clone();
    without_rules.rules = Rules::default();
    Setup::new(spec).or_else(|_| Setup::new(&without_rules))
}

pub(super) fn picture_options(format: PictureFormat) -> PictureOptions {
    PictureOptions { format, ..PictureOptions::default() }
}

fn draw(spec: &Spec, limits: &Limits) -> Result<Value, Error> {
    check_size(spec)?;
    let puzzle = Puzzle::new(spec);
    let setup = puzzle
        .as_ref()
        .map_or_else(|_| lenient_setup(spec), |puzzle| Ok(puzzle.setup().clone()))?;
    let mut options = picture_options(PictureFormat::Html);
    let picture = |options: PictureOptions| match &puzzle {
        Ok(puzzle) => Picture::of_problem(puzzle, options),
        Err(_) => Picture::of_setup(&setup, options),
    };
    let picture = picture(options).or_else(|_| {
        // The graph has too many edges to draw.
        options.view = View::Board;
        picture(options)
    })?;
    let name = |square: Square| setup.board().written(square);
    let zone = |zone: &Zone| json!({"squares": zone.squares, "text": zone_in_words(zone, &name)});
    let zones = crate::zones(&setup, limits).ok().map(|zones| zones.iter().map(zone).collect_vec());
    Ok(json!({"scene": picture.page_data(), "zones": zones}))
}

fn explain(puzzle: &Puzzle, limits: Limits) -> Result<Value, Error> {
    let options = ExplainOptions { limits, ..ExplainOptions::default() };
    let explanation = crate::explain(puzzle, &options)?;
    let mut svg = Vec::new();
    let picture = Picture::of_explanation(&explanation, PictureFormat::Svg)?;
    picture.write(&mut svg).map_err(Error::internal)?;
    Ok(json!({
        "report": explanation,
        "sections": explanation.sections(),
        "argument": explanation.argument(),
        "conclusion": explanation.conclusion(),
        "svg": String::from_utf8_lossy(&svg),
    }))
}
