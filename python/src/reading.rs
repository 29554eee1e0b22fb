//! Text and dictionaries to boards and puzzles.

use kgraph::front_end::collection;
use kgraph::{Content, Error, ReadOptions, Reading, Square};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBool, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple};
use toml::{Table, Value};

use crate::arguments::{keyword, movement};
use crate::board::Setup;
use crate::errors::{Failure, Fallible, with_keyword};
use crate::puzzle::Puzzle;

/// No file may be nested deeper than this. The limit also stops a dictionary that holds itself.
const MAX_NESTING: usize = 32;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct ReadArgs {
    piece: Option<String>,
    wrap: Option<String>,
    holes: String,
    empty: String,
    hole: String,
    start: Option<String>,
    goal: Option<String>,
}

impl ReadArgs {
    fn options(self) -> Result<ReadOptions, Error> {
        let mut options = ReadOptions::default();
        options.knights = movement(self.piece.as_deref())?;
        options.wrap = self.wrap.map(|wrap| keyword("wrap", &wrap)).transpose()?;
        if !self.holes.is_empty() {
            let holes = Square::read_list(&self.holes, false)
                .map_err(|error| error.placed("in `holes`, which needs a grid"))?;
            options.holes = holes.into_iter().map(|(hole, _)| hole).collect();
        }
        options.empty.extend(Some(self.empty).filter(|symbols| !symbols.is_empty()));
        options.hole.extend(Some(self.hole).filter(|symbols| !symbols.is_empty()));
        options.start = self.start;
        options.goal = self.goal;
        Ok(options)
    }
}

/// A size, or the bytes of a file or a grid.
#[derive(FromPyObject)]
pub enum Source {
    Size(String),
    Text(PyBackedBytes),
}

/// The board, the puzzle if one is needed, and the reader's warnings.
#[pyfunction]
pub fn read(
    source: Source,
    name: String,
    args: ReadArgs,
    needs_puzzle: bool,
) -> Fallible<(Setup, Option<Puzzle>, Vec<String>)> {
    let mut options = args.options()?;
    let piece = options.knights;
    if let Source::Size(size) = &source
        && options.start.is_none()
    {
        return Ok((Setup::new(options.bare(size.parse()?)?, piece), None, Vec::new()));
    }
    options.file_name = Some(name.clone());
    if !needs_puzzle {
        // The pieces only stand in the way, and pawns may be among them.
        options.content = Content::Obstacles;
        options.knights = None;
    }
    let failure = |error| Failure::Text(name.clone(), error);
    let reading = match source {
        Source::Size(size) => Reading::of_board(size.parse()?, &options),
        Source::Text(text) => Reading::new(&text, &options),
    };
    let reading = reading.map_err(failure)?;
    piece.map_or(Ok(()), |piece| reading.setup.board().check_named_movement(piece))?;
    let warnings = reading.warnings.into_iter().map(|warning| warning.reworded(with_keyword));
    let warnings = warnings.map(|warning| warning.warning(&name, false)).collect();
    let puzzle = needs_puzzle.then_some(reading.puzzle).transpose().map_err(failure)?;
    Ok((Setup::new(reading.setup, piece), puzzle.map(Puzzle), warnings))
}

/// The text of the built-in puzzle with this name, if there is one.
#[pyfunction]
pub fn built_in(name: &str) -> Option<&'static str> {
    collection::find(name).map(|(_, text)| text)
}

/// The name of the built-in puzzle that `name` may be a typing mistake for.
#[pyfunction]
pub fn nearest_built_in(name: &str) -> Option<&'static str> {
    collection::nearest(name)
}

/// Writes a dictionary that has the keys of a puzzle file as the text of that file.
#[pyfunction]
pub fn to_toml(file: &Bound<'_, PyMapping>) -> Fallible<String> {
    Ok(table(file, 0)?.to_string())
}

/// A key whose value is `None` is left out.
fn table(mapping: &Bound<'_, PyMapping>, depth: usize) -> Fallible<Table> {
    let mut table = Table::new();
    for item in mapping.items()? {
        let (key, entry): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item.extract()?;
        if !entry.is_none() {
            let key = key.str()?.to_string();
            table.insert(key.clone(), value(&entry, &key, depth + 1)?);
        }
    }
    Ok(table)
}

fn value(object: &Bound<'_, PyAny>, key: &str, depth: usize) -> Fallible<Value> {
    let refusal = |reason: &str| {
        let help =
            "use text, numbers, booleans, dates, lists and dictionaries, as a TOML file does";
        Error::invalid(format!("what is under {key:?} {reason}"), help)
    };
    Ok(if depth > MAX_NESTING {
        return Err(refusal("is nested too deeply").into());
    } else if object.is_instance_of::<PyString>() {
        Value::String(object.extract()?)
    } else if object.is_instance_of::<PyBool>() {
        Value::Boolean(object.extract()?)
    } else if object.is_instance_of::<PyInt>() {
        Value::Integer(object.extract().map_err(|_| refusal("has more than 64 bits"))?)
    } else if object.is_instance_of::<PyFloat>() {
        Value::Float(object.extract()?)
    } else if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
        let items = object.try_iter()?.map(|item| value(&item?, key, depth + 1));
        Value::Array(items.collect::<Fallible<_>>()?)
    } else if let Ok(mapping) = object.cast::<PyMapping>() {
        Value::Table(table(mapping, depth)?)
    } else {
        let date =
            object.call_method0("isoformat").ok().and_then(|text| text.to_string().parse().ok());
        Value::Datetime(date.ok_or(refusal(&format!("is a {}", object.get_type().name()?)))?)
    })
}
