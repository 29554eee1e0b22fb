//! `kgraph distance --batch`: queries are answered as they arrive.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;

use itertools::Itertools;
use kgraph::Navigator;

use super::ending::{Failure, Status};
use super::input;
use super::output::Stdout;

const LONGEST_LINE: usize = 1000;

/// A distance as `--quiet` prints it.
pub fn number(distance: Option<u64>) -> i128 {
    distance.map_or(-1, i128::from)
}

pub fn run(
    navigator: &mut Navigator,
    path: &Path,
    zero_based: bool,
    json: bool,
    out: &mut Stdout,
) -> Result<Status, Failure> {
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    let mut reader = BufReader::with_capacity(
        1 << 16,
        decoder.strip_bom(true).utf8_passthru(true).build(input::open(path)?),
    );
    let (mut line, mut collected) = (Vec::new(), Vec::new());
    for line_number in 1.. {
        // Whoever feeds the queries one at a time is waiting for the answers so far.
        if reader.buffer().is_empty() {
            out.flush()?;
        }
        line.clear();
        if out.is_closed
            || reader
                .by_ref()
                .take(LONGEST_LINE as u64)
                .read_until(b'\n', &mut line)
                .map_err(|error| input::unreadable(path, &error))?
                == 0
        {
            break;
        }
        let located = |message: &str, help: &str| {
            Failure::new(format!("line {line_number} of {}: {message}", input::name(path)), help)
        };
        if line.len() == LONGEST_LINE {
            return Err(located("it is longer than 1,000 bytes", "put one query on each line"));
        }
        for query in String::from_utf8_lossy(&line)
            .split('\r')
            .map(|query| query.split('#').next().unwrap_or(query).trim())
            .filter(|query| !query.is_empty())
        {
            let distance = answer(navigator, query, zero_based).ok_or_else(|| {
                located("a query is two squares", "write FROM TO, such as `a1 h8` or `1,1 8,8`")
            })?;
            let distance = distance.map_err(|error| located(error.message(), error.help()))?;
            if json { collected.push(distance) } else { writeln!(out, "{}", number(distance))? }
        }
    }
    if json {
        out.json(&serde_json::json!({"distances": collected}))?;
    }
    Ok(Status::Answered)
}

/// `None` unless the query has two words, once any spaces beside its commas are closed up.
fn answer(
    navigator: &mut Navigator,
    query: &str,
    zero_based: bool,
) -> Option<Result<Option<u64>, kgraph::Error>> {
    let words = |query: &'_ str| -> Option<[Result<_, kgraph::Error>; 2]> {
        let parts = if query.is_ascii() {
            query.split_ascii_whitespace().collect_array()
        } else {
            query.split_whitespace().collect_array()
        };
        parts.map(|parts| parts.map(|word| navigator.terrain().read_square(word, zero_based)))
    };
    let [from, to] = words(query).or_else(|| words(&query.split(',').map(str::trim).join(",")))?;
    Some(from.and_then(|(from, _)| navigator.distance(from, to?.0)))
}
