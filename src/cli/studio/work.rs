//! What the editor asks for. Results are the library's own reports.

use std::time::Duration;

use itertools::Itertools;
use kgraph::{
    Color, Design, DesignOptions, Error, ExplainOptions, Export, ExportFormat, Labels, Layout,
    Limits, Movement, Outcome, Picture, PictureFormat, PictureOptions, Puzzle, ReadOptions,
    Reading, Rules, Setup, SolveOptions, Spec, Square, View, Zone,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::hint;
use crate::cli::ending::Failure;
use crate::cli::zones::zone_in_words;

const LONGEST_SIDE: usize = 40;
/// For what someone sits and waits for.
pub const SHORT_WAIT: Duration = Duration::from_secs(8);

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
enum Task {
    /// A file or a pasted grid, as a spec.
    Read {
        bytes: Vec<u8>,
        empty: String,
        hole: String,
    },
    /// A spec as it is written back, which shows that it is one.
    Check(Spec),
    Draw(Spec),
    Solve(Spec),
    Hint {
        spec: Spec,
        moves: Vec<[Square; 2]>,
    },
    Explain(Spec),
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

/// Gives the limits for a piece of work that should take no longer than some time.
pub type Allowance<'a> = &'a dyn Fn(Duration) -> Limits;

pub fn check_size(spec: &Spec) -> Result<(), Error> {
    let (files, ranks) = (spec.board.files(), spec.board.ranks());
    if files.max(ranks) > LONGEST_SIDE {
        return Err(Error::invalid(
            format!("a board of {files}x{ranks} is too large for the studio"),
            format!("keep each side within {LONGEST_SIDE}, or use the other commands"),
        ));
    }
    Ok(())
}

pub fn run(body: &[u8], limits: Allowance<'_>) -> Result<Value, Failure> {
    let task = serde_json::from_slice(body).map_err(|error| {
        Failure::new(format!("this is not a puzzle: {error}"), "open one, or draw one")
    })?;
    let posed = |spec: &Spec| check_size(spec).and_then(|()| Puzzle::new(spec));
    Ok(match task {
        Task::Read { bytes, empty, hole } => read(&bytes, empty, hole)?,
        Task::Check(spec) => check_size(&spec).map(|()| json!(spec))?,
        Task::Draw(spec) => draw(&spec, &limits(SHORT_WAIT))?,
        Task::Solve(spec) => {
            json!(kgraph::answer(&posed(&spec)?, &solving(limits(Duration::MAX)))?)
        }
        Task::Hint { spec, moves } => hint::after(&posed(&spec)?, &moves, limits)?,
        Task::Explain(spec) => explain(&posed(&spec)?, limits(2 * SHORT_WAIT))?,
        Task::Hardest(spec) => hardest(&spec, limits(SHORT_WAIT))?,
        Task::Download { spec, format } => download(&spec, format, limits)?,
    })
}

pub fn solving(limits: Limits) -> SolveOptions {
    let mut options = SolveOptions::default();
    options.limits = limits;
    options
}

fn read(bytes: &[u8], empty: String, hole: String) -> Result<Value, Failure> {
    let mut options = ReadOptions::default();
    options.empty.extend(Some(empty).filter(|symbols| !symbols.is_empty()));
    options.hole.extend(Some(hole).filter(|symbols| !symbols.is_empty()));
    let reading =
        Reading::new(bytes, &options).map_err(|error| Failure::File(String::new(), error))?;
    let spec = reading.puzzle.map_or_else(|_| reading.setup.to_spec(), |puzzle| puzzle.to_spec());
    check_size(&spec)?;
    let warnings = reading.warnings.iter().map(|warning| warning.error.message());
    Ok(json!({"spec": spec, "warnings": warnings.collect_vec()}))
}

/// As much of a spec as makes sense, so that its graph shows while it is still being drawn.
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
    let name = |square: Square| square.to_string();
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

/// The hardest placement of a puzzle's pieces. Where there is no puzzle yet, it is a swap of as
/// many pieces as there are, of the first one's sort.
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

fn swap_of(spec: &Spec, setup: &Setup) -> DesignOptions {
    let pieces = spec.start.keys().filter_map(|&square| setup.piece_at(square));
    let soldiers = pieces.filter(|piece| piece.color.is_some()).collect_vec();
    let white = soldiers.iter().filter(|piece| piece.color == Some(Color::White)).count();
    let army = if soldiers.is_empty() { 2 } else { white.max(soldiers.len() - white) };
    let mut options = DesignOptions::new(army, army);
    options.movement = soldiers.first().map_or(Movement::KNIGHT, |piece| piece.movement);
    options.set_rules(spec.rules);
    options
}

fn download(spec: &Spec, format: Format, limits: Allowance<'_>) -> Result<Value, Failure> {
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
