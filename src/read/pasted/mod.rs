//! Grids as they come from elsewhere: boxed, labelled, from a spreadsheet, or printed by a program.
//!
//! The text becomes a [`Table`], which passes through these stages:
//!
//! | Stage | In | What it does |
//! |---|---|---|
//! | split | `lists`, `split` | cuts the text into rows and cells |
//! | rules and frames | `rules`, `frame` | sets aside the lines that are drawn around the cells |
//! | labels | `labels` | sets aside file letters and rank numbers, and turns the board to suit |
//! | runs | `runs` | cuts up text such as `B.B`, which is several cells |
//!
//! `read/grid.rs` then reads the symbols. Where a stage has to choose between two readings, it
//! leaves a warning that says how to get the other one.

mod frame;
mod labels;
mod lists;
mod rules;
mod runs;
mod split;
mod table;

use super::legend::Legend;
use lists::Listing;
use table::{Cell, MAX_BYTES, Separator, Table};
pub(super) use table::{Remark, Row};

/// What the stages have made of a text.
#[derive(Default)]
pub(super) struct PastedGrid<'t> {
    /// The rows, top rank first. `None` if there was nothing to set aside, so that the text is a
    /// plain diagram.
    pub rows: Option<Vec<Row<'t>>>,
    pub warnings: Vec<Remark<'t>>,
}

/// Whether a text is a grid or a FEN alone, and not meant for TOML.
pub(super) fn is_bare(text: &str) -> bool {
    let is_toml = |line: &str| {
        let line = line.trim();
        let has_key =
            line.split_once(['=', ':']).is_some_and(|(key, _)| key.contains(char::is_alphanumeric));
        let is_header = line.strip_prefix('[').is_some_and(|rest| {
            let name = rest.trim_start_matches(['[', ' ']);
            // A table's name has more letters than a cell such as `[W]` or `[WN]`.
            name.chars().take_while(char::is_ascii_alphabetic).count() > 2
        });
        has_key || is_header
    };
    let (_, body) = split::announced_delimiter(lists::without_array_call(text));
    !body.trim().is_empty() && !body.lines().any(is_toml)
}

/// Runs the stages on `text`.
pub(super) fn read<'t>(text: &'t str, legend: &Legend) -> Result<PastedGrid<'t>, Remark<'t>> {
    if text.len() > MAX_BYTES {
        return Ok(PastedGrid::default());
    }
    let tour = if legend.is_numbered { printed_tour(text) } else { None };
    let text = tour.unwrap_or(lists::without_array_call(text));
    let mut table = match lists::listing(text, legend) {
        Some(Listing::Nested) => {
            return Ok(PastedGrid { rows: Some(lists::rows(text)?), warnings: Vec::new() });
        }
        Some(Listing::Flat(items)) => Table { is_plain: false, ..split::table(items, legend)? },
        None => split::table(text, legend)?,
    };
    table.is_plain &= tour.is_none();
    rules::remove(&mut table, legend);
    let files = labels::take_files(&mut table, legend);
    match table.separator {
        Separator::Bars => frame::remove_frame(&mut table, legend),
        Separator::Delimiter(_) => frame::remove_trailing_delimiters(&mut table, legend),
        Separator::Tabs => frame::remove_stray_tabs(&mut table, files.as_ref(), legend),
        Separator::Spaces => {}
    }
    labels::take_ranks(&mut table, files.as_ref(), legend);
    runs::split(&mut table, files.is_some(), legend);
    match files {
        // `kgraph tour` leaves the holes blank.
        Some(files) if tour.is_some() => files.arrange(&mut table, Cell::hole, legend)?,
        Some(files) => files.arrange(&mut table, Cell::new, legend)?,
        None => labels::take_doubtful(&mut table, legend),
    }
    split::check_blank_lines(&mut table);
    Ok(PastedGrid { rows: (!table.is_plain).then_some(table.rows), warnings: table.warnings })
}

/// How the sentence begins that `kgraph tour` prints above its grid. Saved tours are recognised by
/// these words.
#[must_use]
pub fn tour_opening(is_closed: bool) -> &'static str {
    if is_closed { "A closed tour of " } else { "A tour of " }
}

/// The grid below the sentence that `kgraph tour` prints, if the text begins with that.
fn printed_tour(text: &str) -> Option<&str> {
    let (first, rest) = text.trim_start().split_once('\n')?;
    (first.starts_with(tour_opening(false)) || first.starts_with(tour_opening(true)))
        .then_some(rest)
}
