//! Sets aside the horizontal lines that are drawn above, below and between the rows, such as
//! `+---+---+`. They are called rules here, as printers call them.

use itertools::Itertools;

use super::split::is_bar;
use super::table::{BARS, Row, Separator, Table};
use crate::read::legend::Legend;
use crate::read::symbol_help::name_empty;
use crate::remedy::Help;

const STROKES: [char; 3] = ['-', '=', '_'];

/// Removes the rows that are rules. Each remaining row remembers the rules beside it.
pub(super) fn remove(table: &mut Table<'_>, legend: &Legend) {
    let mut with_symbols = table.rows.iter().filter(|row| !is_drawn(row.line, legend)).peekable();
    let has_padding = with_symbols.peek().is_some() && with_symbols.all(is_padded);
    let is_rule = |index: usize| is_rule(table, index, has_padding, legend);
    let are_rules = (0..table.rows.len()).map(is_rule).collect_vec();
    let lines = table.rows.iter().map(|row| row.line).collect_vec();
    let rule_at = |index: usize| are_rules.get(index).copied()?.then(|| lines[index]);
    for (index, row) in table.rows.iter_mut().enumerate() {
        row.rule_above = index.checked_sub(1).and_then(rule_at);
        row.rule_below = rule_at(index + 1);
    }
    // A blank line beside a rule counts as one before the next row.
    let mut follows_blank_line = false;
    let mut are_rules = are_rules.iter();
    table.rows.retain_mut(|row| {
        let is_rule = are_rules.next() == Some(&true);
        row.follows_blank_line |= follows_blank_line;
        follows_blank_line = is_rule && row.follows_blank_line;
        !is_rule
    });
    table.is_plain &= table.rows.len() == lines.len();
    if table.separator == Separator::Bars {
        settle_markdown_header(table, legend);
        check_tall_boxes(table);
    }
}

/// Whether `letter` is where two lines meet, or any box-drawing character but an upright one.
fn is_joint(letter: char, legend: &Legend) -> bool {
    let is_drawn = ('\u{2500}'..='\u{257f}').contains(&letter) && !BARS.contains(&letter);
    (letter == '+' || is_drawn) && !legend.has_letter(letter)
}

/// Whether a line has only the characters that rules are drawn with.
fn is_drawn(line: &str, legend: &Legend) -> bool {
    line.chars().all(|letter| {
        STROKES.contains(&letter)
            || BARS.contains(&letter)
            || ": \t".contains(letter)
            || is_joint(letter, legend)
    })
}

/// Whether each of the row's inner cells has a space after its symbol.
fn is_padded(row: &Row<'_>) -> bool {
    row.cells.iter().skip(1).dropping_back(1).all(|cell| cell.padded().ends_with(' '))
}

/// Whether the row with this index is a rule. `has_padding` says whether the table's cells have
/// spaces around their symbols.
fn is_rule(table: &Table<'_>, index: usize, has_padding: bool, legend: &Legend) -> bool {
    let row = &table.rows[index];
    let line = row.line.trim();
    if !is_drawn(line, legend) {
        return false;
    }
    let has_long_stroke = ["--", "==", "__"].iter().any(|stroke| line.contains(stroke));
    if line.contains(|letter| is_joint(letter, legend)) {
        return has_long_stroke || !line.is_ascii() || line.contains("+-") || line.contains("-+");
    }
    if table.separator != Separator::Bars || !line.contains(STROKES) {
        return false;
    }
    let bars = line.matches(|letter| is_bar(letter, legend)).count();
    if bars == 0 {
        return has_long_stroke;
    }
    if bars == 2 && line.starts_with(BARS) && line.ends_with(BARS) {
        // Inside a mere frame, `|---|` is three cells.
        return line.contains(':') && !legend.has_letter(':');
    }
    if words(row).all(|word| legend.is_cell(word) && legend.mentions(word)) {
        // The strokes are the user's symbols too. A rule leaves out the spaces that pad the cells.
        return has_padding && !is_padded(row);
    }
    has_long_stroke || index == 1 && looks_like_markdown_rule(row)
}

fn words<'t>(row: &Row<'t>) -> impl Iterator<Item = &'t str> {
    row.cells.iter().flat_map(|cell| cell.text().split_whitespace())
}

/// Whether each of the row's cells is like `---` or `:-:`.
fn looks_like_markdown_rule(row: &Row<'_>) -> bool {
    let is_dashes = |cell: &str| {
        let dashes = cell.trim_matches(':');
        !dashes.is_empty() && dashes.bytes().all(|byte| byte == b'-')
    };
    let inner = row.cells.iter().skip(1).dropping_back(1);
    inner.clone().all(|cell| !cell.is_blank())
        && row.cells.iter().filter(|cell| !cell.is_blank()).all(|cell| is_dashes(cell.text()))
}

/// A Markdown table must begin with a header and a rule, even if the board has no use for them.
fn settle_markdown_header(table: &mut Table<'_>, legend: &Legend) {
    let [first, second, rest @ ..] = &table.rows[..] else { return };
    let has_other_rules = first.rule_above.is_some()
        || second.rule_below.is_some()
        || rest.iter().any(|row| row.rule_below.is_some());
    let (header, second_line) = (first.line.trim(), second.line.trim());
    // Markdown has only the one rule, below its header.
    if has_other_rules {
        return;
    }
    match first.rule_below {
        None if looks_like_markdown_rule(second) && second.cells.len() > 3 => table.warn(
            second_line,
            "this line was read as a rank, and not as the rule of a Markdown table",
            "if it is a rule, write it with longer dashes, as in `|----|----|`, or remove it",
        ),
        Some(_) if first.cells.iter().all(|cell| cell.is_blank()) && legend.has_blank() => table
            .warn(
                header,
                "this blank header of a Markdown table was read as the top rank",
                "if it is no rank, remove it and the rule below it",
            ),
        Some(_) if first.cells.iter().all(|cell| cell.is_blank()) => drop(table.remove_row(0)),
        Some(rule) if rule.contains(" - ") => table.warn(
            rule.trim(),
            "this line was read as the rule of a Markdown table, and not as a rank",
            Help::from("if its dashes are empty squares, ").then(name_empty("-")),
        ),
        _ => {}
    }
}

/// Warns of a blank line inside a ruled grid, which may only make its boxes taller.
fn check_tall_boxes(table: &mut Table<'_>) {
    let is_ruled = table.rows.iter().filter(|row| row.rule_below.is_some()).count() > 1;
    let is_spacer =
        |row: &&Row<'_>| row.cells.iter().all(|cell| cell.is_blank()) && !row.is_between_rules();
    if is_ruled && let Some(row) = table.rows.iter().find(is_spacer) {
        table.warn(
            row.line.trim(),
            "this line was read as a rank of blank cells",
            "if it only makes the boxes taller, remove it",
        );
    }
}
