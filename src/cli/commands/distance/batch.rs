//! `kgraph distance --batch`: queries are answered as they arrive.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use itertools::Itertools;
use kgraph::{Board, ErrorKind, Navigator, Square, Stop, Terrain};

use super::args::DistanceArgs;
use crate::cli::failure::Failure;
use crate::cli::input;
use crate::cli::messages::{note, warn};
use crate::cli::output::Stdout;
use crate::cli::remedy::stop_notice;
use crate::cli::status::Status;

const LONGEST_LINE: usize = 1000;
const BUFFER_BYTES: usize = 1 << 16;
/// Answers wait no longer than this to be written.
const PATIENCE: Duration = Duration::from_millis(100);
/// Reading the clock costs about as much as a query, so it is done once in this many lines.
const LINES_PER_CLOCK_CHECK: usize = 8;

/// A distance as `--quiet` prints it.
pub fn number(distance: Option<u64>) -> i128 {
    distance.map_or(-1, i128::from)
}

/// Answers the queries in the file at `path`, one for each line.
pub fn run(
    navigator: &mut Navigator,
    path: &Path,
    args: &DistanceArgs,
    out: &mut Stdout,
) -> Result<Status, Failure> {
    let (zero_based, json) = (args.reader.zero_based, args.json);
    // Ctrl-C simply ends the program, which may be waiting for its next line.
    navigator.set_limits(&args.limits.limits());
    let began = Instant::now();
    let mut stopped = None;
    let source = BufReader::with_capacity(BUFFER_BYTES, input::open(path)?);
    let mut reader = BufReader::with_capacity(BUFFER_BYTES, input::decoded(source, path)?);
    let mut line = Vec::new();
    let mut collected = Vec::new();
    let mut line_number = 0;
    let mut is_first = true;
    let mut after_return = false;
    let mut flushed = Instant::now();
    while !out.is_closed {
        // Whoever feeds the queries one at a time is waiting for the answers so far.
        if reader.buffer().is_empty()
            || line_number % LINES_PER_CLOCK_CHECK == 0 && flushed.elapsed() > PATIENCE
        {
            out.flush()?;
            flushed = Instant::now();
        }
        if !read_line(&mut reader, &mut line).map_err(|error| input::unreadable(path, &error))? {
            break;
        }
        // The line feed of a Windows line end comes as a line of its own, which is not counted.
        let ends_earlier_line = after_return && line == b"\n";
        after_return = line.ends_with(b"\r");
        if !ends_earlier_line {
            line_number += 1;
        }
        let place = || format!("line {line_number} of {}", input::name(path));
        let located =
            |message: &str, help: &str| Failure::new(format!("{}: {message}", place()), help);
        if line.len() >= LONGEST_LINE {
            return Err(located("it is longer than 1,000 bytes", "put one query on each line"));
        }
        let text = String::from_utf8_lossy(&line);
        let graph = navigator.terrain().graph();
        // The name of a vertex may have a `#` in it, if the name is in quotes.
        let has_quoted_name =
            graph.is_some() && text.split('#').next().is_some_and(|it| it.contains('"'));
        let query =
            if has_quoted_name { &text } else { text.split('#').next().unwrap_or_default() };
        let query = query.trim();
        if query.is_empty() {
            continue;
        }
        if std::mem::take(&mut is_first)
            && is_header(query)
            && graph.is_none_or(|graph| names_no_vertex(graph, query))
        {
            warn(&format!("{} is taken as a header", place()));
            continue;
        }
        if line_number % LINES_PER_CLOCK_CHECK == 0
            && args.limits.timeout.is_some_and(|limit| began.elapsed() > limit)
        {
            stopped = Some(Stop::Timeout);
            break;
        }
        let ends =
            ends_of_query(navigator.terrain(), query, zero_based).ok_or_else(|| match graph {
                Some(_) => located("a query is two vertices", "write FROM TO, such as `a b`"),
                None => {
                    located("a query is two squares", "write FROM TO, such as `a1 h8` or `1,1 8,8`")
                }
            })?;
        let distance = ends.and_then(|[from, to]| navigator.distance(from, to));
        if let Err(ErrorKind::Stopped(stop)) = distance.as_ref().map_err(kgraph::Error::kind) {
            stopped = Some(stop);
            break;
        }
        let distance = distance.map_err(|error| error.placed(&place()))?;
        if json { collected.push(distance) } else { writeln!(out, "{}", number(distance))? }
    }
    if json {
        out.json(&BatchReport { distances: collected, stopped })?;
    }
    let Some(stop) = stopped else { return Ok(Status::Answered) };
    out.flush()?;
    note(&format!(
        "The queries from line {line_number} on were not answered. {}",
        stop_notice(stop)
    ));
    Ok(Status::Stopped)
}

#[derive(serde::Serialize)]
struct BatchReport {
    distances: Vec<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<Stop>,
}

/// Reads up to a line feed or a carriage return, and keeps it. False at the end of the input.
fn read_line(reader: &mut impl BufRead, line: &mut Vec<u8>) -> std::io::Result<bool> {
    line.clear();
    while line.len() < LONGEST_LINE {
        let buffered = reader.fill_buf()?;
        let end = buffered.iter().position(|byte| b"\r\n".contains(byte));
        let length = end.map_or(buffered.len(), |end| end + 1);
        line.extend_from_slice(&buffered[..length]);
        reader.consume(length);
        if end.is_some() || length == 0 {
            break;
        }
    }
    Ok(!line.is_empty())
}

/// The names and numbers of a line, whatever stands between them.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    let is_gap = |letter: char| letter.is_whitespace() || ",;|\"'()[]{}".contains(letter);
    line.split(is_gap).filter(|cell| !cell.is_empty())
}

/// Whether `line` names the columns, as `from,to` or `x1 y1 x2 y2` does, and is no query.
fn is_header(line: &str) -> bool {
    let is_name = |cell: &str| cell.starts_with(char::is_alphabetic);
    let is_numbered_axis = |cell: &str| {
        cell.strip_suffix(['0', '1', '2']).is_some_and(|axis| {
            ["x", "y", "r", "c", "row", "col", "file", "rank"].contains(&&*axis.to_lowercase())
        })
    };
    let words = cells(line).collect_vec();
    let is_axes = words.len() == 4 && words.iter().all(|cell| is_numbered_axis(cell));
    is_axes
        || words.len() >= 2
            && words.iter().all(|cell| is_name(cell) && cell.parse::<Square>().is_err())
}

fn names_no_vertex(graph: &Board, line: &str) -> bool {
    graph.read_vertices(line).is_err() && cells(line).all(|cell| graph.square(cell).is_err())
}

/// The two ends of a query. `None` if it has more or fewer.
fn ends_of_query(
    terrain: &Terrain,
    query: &str,
    zero_based: bool,
) -> Option<Result<[Square; 2], kgraph::Error>> {
    match terrain.graph() {
        Some(graph) => graph.read_vertices(query).map(|ends| ends.try_into().ok()).transpose(),
        None => read_query(query, |text| Ok(terrain.read_square(text, zero_based)?.0)),
    }
}

/// Reads two squares, each a name or two numbers. Returns `None` if the line has more or fewer, and
/// the error of `square` if one of them is not on the board.
fn read_query(
    query: &str,
    square: impl Fn(&str) -> Result<Square, kgraph::Error>,
) -> Option<Result<[Square; 2], kgraph::Error>> {
    // Most lines are two plain words, and need no cutting up.
    if let Some((from, to)) = query.split_once(' ')
        && let (Ok(from), Ok(to)) = (square(from), square(to))
    {
        return Some(Ok([from, to]));
    }
    let mut cells = cells(query);
    let mut next = || {
        let cell = cells.next()?;
        if cell.starts_with(char::is_alphabetic) {
            return Some(square(cell));
        }
        Some(square(&format!("{cell},{}", cells.next()?)))
    };
    let from = next()?;
    let to = next()?;
    cells.next().is_none().then(|| Ok([from?, to?]))
}
