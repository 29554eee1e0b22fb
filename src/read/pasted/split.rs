//! The first stage: cuts a text into lines, and each line into cells.

use itertools::Itertools;

use super::table::{BARS, Remark, Row, Separator, Table};
use crate::read::decode::RARE_LINE_ENDS;
use crate::read::legend::Legend;

/// The delimiter of a first line such as `sep=;`, which Excel writes, and the text after that line.
pub(super) fn announced_delimiter(text: &str) -> (Option<char>, &str) {
    let announced = || {
        let (first, rest) = text.trim_start().split_once('\n')?;
        let (key, delimiter) = first.trim_matches(['"', ' ']).split_once('=')?;
        let delimiter = delimiter.chars().exactly_one().ok()?;
        (key.eq_ignore_ascii_case("sep") && ",;\t|".contains(delimiter))
            .then_some((delimiter, rest))
    };
    announced().map_or((None, text), |(delimiter, rest)| (Some(delimiter), rest))
}

/// Cuts the text into rows, at line ends and slashes, and each row at the separator that it uses.
pub(super) fn table<'t>(whole: &'t str, legend: &Legend) -> Result<Table<'t>, Remark<'t>> {
    let (announced, text) = announced_delimiter(whole);
    let ends_line = |end: char| end == '\n' || end == '/' || RARE_LINE_ENDS.contains(&end);
    let mut lines = text.split(ends_line).collect_vec();
    let rows_end_at_delimiters = end_rows_at_delimiters(&mut lines, legend);

    let separator = match announced {
        Some('|') => Separator::Bars,
        Some('\t') => Separator::Tabs,
        Some(',') => Separator::Delimiter(b','),
        Some(_) => Separator::Delimiter(b';'),
        None => separator(&lines, legend),
    };
    // A spreadsheet's row of blank cells is a line of nothing but tabs.
    let tabs = |line: &str| line.matches('\t').count();
    let most_tabs = lines.iter().map(|line| tabs(line)).max().unwrap_or(0);
    let is_row = |line: &str| {
        !is_blank(line)
            || separator == Separator::Tabs && legend.has_blank() && tabs(line) == most_tabs
    };
    let row_lines = lines.iter().copied().filter(|line| is_row(line)).collect_vec();
    let mut rows = match separator {
        Separator::Spaces => {
            row_lines.iter().map(|line| Row::new(line, line.split_whitespace())).collect()
        }
        Separator::Bars => row_lines.iter().map(|line| cut_at_bars(line, legend)).collect(),
        Separator::Tabs => cut_at_delimiter(&row_lines, b'\t', legend)?,
        Separator::Delimiter(delimiter) => cut_at_delimiter(&row_lines, delimiter, legend)?,
    };
    let has_slashes = text.contains('/');
    let numbers = lines.iter().positions(|line| is_row(line));
    for (row, (above, own)) in rows.iter_mut().skip(1).zip(numbers.tuple_windows()) {
        row.follows_blank_line = !has_slashes && own > above + 1;
    }
    let mut table = Table::new(rows, separator);
    table.is_plain &= !rows_end_at_delimiters;
    table.has_lines = !has_slashes && !rows_end_at_delimiters;
    let spaces = lines.iter().find(|line| !line.is_empty() && !is_row(line));
    if let Some(spaces) = spaces
        && legend.has_blank()
        && legend.is_pasted
    {
        table.warn(
            spaces,
            "this line of white space was skipped, and not read as a rank of blank cells",
            "if it is a rank, write `.` or `#` for each of its cells",
        );
    }
    Ok(table)
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// In `B . B; . . .; W . W`, or in a list of strings, the delimiter ends rows and not cells.
/// If the text is of that sort, this cuts `lines` at the delimiter and returns true.
fn end_rows_at_delimiters(lines: &mut Vec<&str>, legend: &Legend) -> bool {
    if lines.iter().any(|line| line.contains(|letter| is_bar(letter, legend))) {
        return false;
    }
    let is_used = |&delimiter: &char| {
        !legend.has_letter(delimiter) && lines.iter().any(|line| line.contains(delimiter))
    };
    let Some(delimiter) = [';', ','].into_iter().find(is_used) else { return false };
    let parts =
        lines.iter().flat_map(|line| line.trim_end().split_terminator(delimiter)).collect_vec();
    let has_cells = |part: &&str| {
        let text = unquoted(part);
        text.chars().count() > 1 && !legend.is_cell(text)
    };
    // With several parts on each of several lines, the parts are cells, or blocks of them.
    let line_count = lines.iter().filter(|line| !is_blank(line)).count();
    let are_rows = parts.iter().any(has_cells) && (line_count == 1 || parts.len() == line_count);
    if are_rows {
        *lines = parts;
    }
    are_rows
}

/// Works out what separates the cells. A character that is one of the user's symbols never does.
fn separator(lines: &[&str], legend: &Legend) -> Separator {
    let is_used =
        |letter: char| !legend.has_letter(letter) && lines.iter().any(|line| line.contains(letter));
    if BARS.into_iter().any(is_used) {
        return Separator::Bars;
    }
    if let Some(delimiter) = [b';', b','].into_iter().find(|&delimiter| is_used(delimiter.into())) {
        return Separator::Delimiter(delimiter);
    }
    let filled = lines.iter().filter(|line| !is_blank(line));
    if filled.clone().all(|line| is_quoted(line) && !unquoted(line).contains(['"', '\''])) {
        // Strings without commas between them, each of which is a row.
        return Separator::Delimiter(b',');
    }
    // Tabs are also typed as white space, so they only count if a cell may be blank.
    let has_equal_tabs = filled.clone().map(|line| line.matches('\t').count()).all_equal();
    let is_between_cells = filled.clone().any(|line| line.trim().contains('\t'));
    let mut cells = filled.clone().flat_map(|line| line.split('\t'));
    let has_spaces_too = cells.any(|cell| cell.trim_start().contains(' '));
    let is_spreadsheet =
        legend.is_pasted && has_equal_tabs && filled.clone().all(|line| line.contains('\t'));
    let are_delimiters = if legend.has_blank() {
        is_between_cells || is_spreadsheet
    } else {
        is_between_cells && is_spreadsheet
    };
    if are_delimiters && !has_spaces_too { Separator::Tabs } else { Separator::Spaces }
}

/// Whether `letter` is an upright line, and not a symbol of the user's.
pub(super) fn is_bar(letter: char, legend: &Legend) -> bool {
    BARS.contains(&letter) && !legend.has_letter(letter)
}

/// The text before, between and after the bars.
fn cut_at_bars<'t>(line: &'t str, legend: &Legend) -> Row<'t> {
    let cells = line.split(|letter| is_bar(letter, legend));
    Row::new(line, cells.map(|cell| without_emphasis(cell, legend)))
}

/// A cell without Markdown's marks for bold text or code.
pub(super) fn without_emphasis<'t>(cell: &'t str, legend: &Legend) -> &'t str {
    let inside = |mark: &str| cell.trim().strip_prefix(mark)?.strip_suffix(mark);
    let inside = inside("**").or_else(|| inside("`"));
    inside.filter(|inside| !inside.is_empty() && !legend.mentions(cell.trim())).unwrap_or(cell)
}

fn cut_at_delimiter<'t>(
    lines: &[&'t str],
    delimiter: u8,
    legend: &Legend,
) -> Result<Vec<Row<'t>>, Remark<'t>> {
    // The CSV reader recognises a quote only at the very start of a cell, so indentation must go.
    let text = lines.iter().map(|line| line.trim_start_matches(' ')).join("\n");
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .quoting(!legend.has_letter('"'))
        .from_reader(text.as_bytes());
    let mut records = reader.records();
    let row = |&line: &&'t str| {
        let record = records.next().and_then(Result::ok);
        let cells = record.and_then(|record| slices_of(line, &record, delimiter.into()));
        cells.map(|cells| Row::new(line, cells)).ok_or_else(|| {
            Remark::new(
                line.trim(),
                "the quotes in this row do not pair up",
                "put each cell in quotes, or none",
            )
        })
    };
    lines.iter().map(row).collect()
}

/// Finds the fields of `record` in its line, so that messages can point at them.
fn slices_of<'t>(
    line: &'t str,
    record: &csv::StringRecord,
    delimiter: char,
) -> Option<Vec<&'t str>> {
    let mut rest = line;
    let slice = |field: &str| {
        let (cell, after) = rest[rest.find(field)?..].split_at(field.len());
        rest = after.split_once(delimiter).map_or(&after[after.len()..], |(_, next)| next);
        // CSV has no single quotes, and no quotes after a space, but programs print both.
        Some(if is_quoted(cell) { unquoted(cell) } else { cell })
    };
    record.iter().map(slice).collect()
}

pub(super) fn is_quoted(text: &str) -> bool {
    unquoted(text).len() < text.trim().len()
}

/// What is inside the quotes, with its spaces; or else the text without spaces around it.
pub(super) fn unquoted(text: &str) -> &str {
    let inside = |quote: char| text.trim().strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(text.trim())
}

/// Warns of a blank line that may stand between two boards, or be a row.
pub(super) fn check_blank_lines(table: &mut Table<'_>) {
    let mut later_rows = table.rows.iter().skip(1);
    let is_double_spaced = later_rows.clone().all(|row| row.follows_blank_line);
    // A plain diagram refuses any blank line, and rank labels show that no row is missing.
    if table.is_plain || table.ranks_side.is_some() || is_double_spaced && table.rows.len() > 2 {
        return;
    }
    if let Some(row) = later_rows.find(|row| row.follows_blank_line) {
        table.warn(
            row.line.trim(),
            "the blank line before this row was skipped, and all the rows were read as one board",
            "remove that line; if it is a rank, write `.` or `#` for each of its cells",
        );
    }
}
