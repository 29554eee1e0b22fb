//! Grids as they come from elsewhere: boxed, labelled, apart by commas, or as nested lists.

mod boxes;
mod labels;
mod lists;

use itertools::Itertools;

use super::decode::RARE_LINE_ENDS;
use super::diagram;
use super::legend::Legend;
use crate::error::Error;
use labels::FileLabels;

/// A larger grid must be a plain diagram, which is read as it streams by.
const MAX_BYTES: usize = 1 << 20;

/// What a cell means, and its text.
pub(super) type Cell<'t> = (&'t str, &'t str);

/// What is wrong, and the text that it is wrong with.
pub(super) type Mistake<'t> = (&'t str, Error);

pub(super) struct Row<'t> {
    pub line: &'t str,
    pub cells: Vec<Cell<'t>>,
}

impl<'t> Row<'t> {
    fn new(line: &'t str, cells: impl Iterator<Item = &'t str>) -> Self {
        Self { line, cells: cells.map(|cell| (cell, cell)).collect() }
    }
}

/// Whether a text is a grid or a FEN alone, and not meant for TOML.
pub(super) fn is_bare(text: &str) -> bool {
    let is_toml = |line: &str| {
        let line = line.trim();
        let has_key =
            line.split_once(['=', ':']).is_some_and(|(key, _)| key.contains(char::is_alphanumeric));
        let is_header = line.strip_prefix('[').is_some_and(|rest| {
            rest.trim_start_matches(['[', ' '])
                .chars()
                .take_while(char::is_ascii_alphabetic)
                .count()
                > 2
        });
        has_key || is_header
    };
    !text.trim().is_empty() && !text.lines().any(is_toml)
}

/// The rows of a grid, top rank first; `None` if it is a plain diagram.
pub(super) fn rows<'t>(
    text: &'t str,
    legend: &Legend,
) -> Result<Option<Vec<Row<'t>>>, Mistake<'t>> {
    if text.len() > MAX_BYTES {
        return Ok(None);
    }
    if lists::are_nested(text, legend) {
        return lists::rows(text).map(Some);
    }
    let lines = text.split(|end| end == '\n' || end == '/' || RARE_LINE_ENDS.contains(&end));
    let mut lines = lines.filter(|line| !line.trim().is_empty()).collect_vec();
    let count = lines.len();
    // `kgraph tour` prints a sentence over its grid, and leaves the holes blank.
    let is_heading =
        |line: &&str| line.starts_with("A tour of ") || line.starts_with("A closed tour of ");
    let is_own = legend.is_numbered && lines.first().is_some_and(is_heading);
    lines.drain(..usize::from(is_own));

    let bars = boxes::Bars::of(&lines, legend);
    if let Some(commas) = bars.as_ref().filter(|bars| !bars.can_frame() && !legend.has_blank()) {
        // A loop that prints cells leaves a comma after the last.
        let is_comma = |letter: char| commas.holds(letter);
        let shorter: Option<Vec<&str>> =
            lines.iter().map(|line| line.trim_end().strip_suffix(is_comma)).collect();
        lines = shorter.unwrap_or(lines);
    }
    lines.retain(|line| !boxes::is_rule(line, bars.as_ref(), legend));
    let files = FileLabels::take(&mut lines, bars.as_ref(), legend);
    let mut rows = match &bars {
        Some(bars) => bars.cut(&lines),
        None => lines.iter().map(|line| Row::new(line, line.split_whitespace())).collect(),
    };
    let width = rows.iter().map(|row| row.cells.len()).sum::<usize>();
    labels::take_margins(&mut rows, files.as_ref(), bars.as_ref(), legend);
    let is_whole = width == rows.iter().map(|row| row.cells.len()).sum::<usize>();
    if bars.is_none() && lines.len() == count && is_whole {
        return Ok(None);
    }
    split_runs(&mut rows);
    if let Some(files) = files {
        files.arrange(&mut rows, if is_own { "#" } else { super::legend::BLANK })?;
    }
    Ok(Some(rows))
}

/// Between lines that only frame a grid or part its blocks, there are several cells.
fn split_runs(rows: &mut [Row<'_>]) {
    let is_framed = rows.iter().all(|row| row.cells.len() == 1);
    for row in rows {
        let mut cells = Vec::new();
        for &(meaning, text) in &row.cells {
            if !text.is_empty() && (is_framed || text.contains([' ', '\t'])) {
                cells.extend(diagram::cells(text).map(|cell| (cell, cell)));
            } else {
                cells.push((meaning, text));
            }
        }
        row.cells = cells;
    }
}

/// The column in which `part` of `line` begins.
fn column(line: &str, part: &str) -> usize {
    line[..part.as_ptr().addr() - line.as_ptr().addr()].chars().count()
}
