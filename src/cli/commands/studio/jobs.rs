//! The jobs that the editor asks the server for. Each takes and returns JSON.

use std::time::Duration;

use itertools::Itertools;
use kgraph::{
    Color, Design, DesignOptions, Error, ExplainOptions, Export, ExportFormat, Labels, Layout,
    Limits, Move, Movement, Outcome, Picture, PictureFormat, PictureOptions, Puzzle, ReadOptions,
    Reading, Rules, Setup, SolveOptions, Spec, Square, View, Zone,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::cli::failure::Failure;
use crate::cli::output::zone_in_words;

const LONGEST_SIDE: usize = 40;
/// The time limit for a job that the user is waiting for, such as a hint.
const SHORT_WAIT: Duration = Duration::from_secs(8);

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
        format: Format,
    },
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "lowercase")]
enum Format {
    Toml,
    Dot,
    Svg,
    Gif,
    Html,
}

/// Returns the limits for a job, given the longest time that the job should take.
pub type LimitsFor<'a> = &'a dyn Fn(Duration) -> Limits;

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

pub fn run(body: &[u8], limits: LimitsFor<'_>) -> Result<Value, Failure> {
    let job = serde_json::from_slice(body).map_err(|error| {
        Failure::new(format!("this is not a puzzle: {error}"), "open one, or draw one")
    })?;
    let posed = |spec: &Spec| check_size(spec).and_then(|()| Puzzle::new(spec));
    Ok(match job {
        Job::Read { bytes, empty, hole, name } => read(&bytes, empty, hole, name)?,
        Job::Check(spec) => check_size(&spec).map(|()| json!(spec))?,
        Job::Draw(spec) => draw(&spec, &limits(SHORT_WAIT))?,
        Job::Solve(spec) => {
            json!(kgraph::answer(&posed(&spec)?, &solving(limits(Duration::MAX)))?)
        }
        Job::Hint { spec, moves } => hint(&posed(&spec)?, &moves, &limits(SHORT_WAIT))?,
        Job::Explain(spec) => explain(&posed(&spec)?, limits(2 * SHORT_WAIT))?,
        Job::Hardest(spec) => hardest(&spec, limits(SHORT_WAIT))?,
        Job::Download { spec, format } => download(&spec, format, limits)?,
    })
}

/// Returns what `web/page/types.d.ts` calls `Advice`, with names for the squares.
fn hint(puzzle: &Puzzle, moves: &[[Square; 2]], limits: &Limits) -> Result<Value, Error> {
    let moves = moves.iter().map(|&[from, to]| Move { from, to }).collect_vec();
    let hint = kgraph::front_end::hint(puzzle, &moves, limits)?;
    Ok(json!({
        "move": hint.best.map(|best| [best.step.from, best.step.to]),
        "left": hint.best.map(|best| best.length_left),
        "isExact": hint.is_exact,
    }))
}

fn solving(limits: Limits) -> SolveOptions {
    let mut options = SolveOptions::default();
    options.limits = limits;
    options
}

fn read(bytes: &[u8], empty: String, hole: String, name: Option<String>) -> Result<Value, Failure> {
    let mut options = ReadOptions::default();
    options.file_name = name;
    options.empty.extend(Some(empty).filter(|symbols| !symbols.is_empty()));
    options.hole.extend(Some(hole).filter(|symbols| !symbols.is_empty()));
    let reading =
        Reading::new(bytes, &options).map_err(|error| Failure::File(String::new(), error))?;
    let spec = reading.puzzle.map_or_else(|_| reading.setup.to_spec(), |puzzle| puzzle.to_spec());
    check_size(&spec)?;
    let warnings = reading.warnings.iter().map(|warning| warning.error.message());
    Ok(json!({"spec": spec, "warnings": warnings.collect_vec()}))
}

/// The board and pieces of a spec, without its rules if the pieces break them. A puzzle that is
/// still being drawn is seldom valid, but its graph should show.
fn lenient(spec: &Spec) -> Result<Setup, Error> {
    check_size(spec)?;
    let mut without_rules = spec.clone();
    without_rules.rules = Rules::default();
    Setup::new(spec).or_else(|_| Setup::new(&without_rules))
}

fn picture_options(format: PictureFormat) -> PictureOptions {
    let mut options = PictureOptions::default();
    options.format = format;
    options
}

fn draw(spec: &Spec, limits: &Limits) -> Result<Value, Error> {
    check_size(spec)?;
    let puzzle = Puzzle::new(spec);
    let setup =
        puzzle.as_ref().map_or_else(|_| lenient(spec), |puzzle| Ok(puzzle.setup().clone()))?;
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
    let zones =
        kgraph::zones(&setup, limits).ok().map(|zones| zones.iter().map(zone).collect_vec());
    Ok(json!({"scene": picture.page_data(), "zones": zones}))
}

fn explain(puzzle: &Puzzle, limits: Limits) -> Result<Value, Failure> {
    let mut options = ExplainOptions::default();
    options.limits = limits;
    let explanation = kgraph::explain(puzzle, &options)?;
    let mut svg = Vec::new();
    Picture::of_explanation(&explanation, PictureFormat::Svg)?.write(&mut svg)?;
    Ok(json!({
        "report": explanation,
        "argument": explanation.argument(),
        "conclusion": explanation.conclusion(),
        "svg": String::from_utf8_lossy(&svg),
    }))
}

/// The hardest placement of a puzzle's pieces. If the spec is not yet a valid puzzle, this looks
/// for the hardest swap instead.
fn hardest(spec: &Spec, limits: Limits) -> Result<Value, Failure> {
    check_size(spec)?;
    let mut options = match Puzzle::new(spec) {
        Ok(puzzle) => DesignOptions::like(&puzzle),
        Err(_) => swap_of(spec, &lenient(spec)?),
    };
    options.top = 1;
    options.limits = limits;
    let designs = kgraph::design(&spec.board, &options)?;
    Ok(json!({"report": designs, "spec": designs.puzzles.first().map(Design::to_spec)}))
}

/// Options for a swap in which each colour has as many pieces as the more numerous colour on the
/// board, or two pieces if the board has none. They all move as the first piece does.
fn swap_of(spec: &Spec, setup: &Setup) -> DesignOptions {
    let pieces = spec.start.keys().filter_map(|&square| setup.piece_at(square));
    let coloured = pieces.filter(|piece| piece.color.is_some()).collect_vec();
    let white = coloured.iter().filter(|piece| piece.color == Some(Color::White)).count();
    let army = if coloured.is_empty() { 2 } else { white.max(coloured.len() - white) };
    let mut options = DesignOptions::new(army, army);
    options.movement = coloured.first().map_or(Movement::KNIGHT, |piece| piece.movement);
    options.set_rules(spec.rules);
    options
}

fn download(spec: &Spec, format: Format, limits: LimitsFor<'_>) -> Result<Value, Failure> {
    let setup = lenient(spec)?;
    let mut bytes = Vec::new();
    let format = match format {
        Format::Toml => return Ok(spec.to_toml().into()),
        Format::Dot => {
            Export::moves(&setup, Layout::Untangled, Labels::Names)?
                .write(ExportFormat::Dot, &mut bytes)?;
            return Ok(String::from_utf8_lossy(&bytes).into());
        }
        Format::Svg => PictureFormat::Svg,
        Format::Gif => PictureFormat::Gif,
        Format::Html => PictureFormat::Html,
    };
    let picture = if spec.start.is_empty() {
        Picture::of_setup(&setup, picture_options(format))?
    } else {
        let puzzle = Puzzle::new(spec)?;
        let outcome: Outcome = kgraph::solve(&puzzle, &solving(limits(SHORT_WAIT)))?;
        Picture::of_puzzle(&puzzle, &outcome, None, picture_options(format))?
    };
    picture.write_within(&mut bytes, &limits(Duration::MAX)).map_err(|error| {
        Failure::new(
            format!("the picture was not drawn: {error}"),
            "download the TOML, and use `kgraph render`",
        )
    })?;
    Ok(if format == PictureFormat::Gif {
        bytes.into()
    } else {
        String::from_utf8_lossy(&bytes).into()
    })
}
