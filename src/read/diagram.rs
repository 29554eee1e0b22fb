//! Diagrams: rows of cells that give a board's shape and what stands on it.

use super::decode::RARE_LINE_ENDS;
use super::legend::Legend;
use super::marking::Marking;
use super::problem::Problems;
use super::toml_tree::Located;
use super::{fen, fen_wrappers, grid, pasted};

/// The rows of a plain diagram, from the top.
fn rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    // A slash at the end of a line ends the same row as the line break does.
    text.trim()
        .split(|end| end == '\n' || RARE_LINE_ENDS.contains(&end))
        .map(str::trim)
        .flat_map(|line| line.strip_suffix('/').unwrap_or(line).split('/'))
        .map(str::trim)
}

/// Reads a text that stands where a diagram may. It is a FEN if it can be nothing else, a pasted
/// grid if it has frames, labels or delimiters, and otherwise a plain diagram such as
/// `B.B/.../W.W`.
pub(super) fn read<'t>(
    problems: &mut Problems<'_>,
    diagram: &Located<'t>,
    legend: &Legend,
) -> Option<Marking<'t>> {
    let diagram = &fen_wrappers::unquoted(diagram);
    if let Some(fen) = fen_wrappers::unwrapped(problems, diagram) {
        return fen::read(problems, &fen, legend);
    }
    if problems.take(&diagram.span(diagram.text.trim()), fen::is_meant(diagram.text, legend))? {
        return fen::read(problems, diagram, legend);
    }
    let pasted = pasted::read(diagram.text, legend)
        .map_err(|mistake| problems.push(&diagram.span(mistake.place), mistake.error))
        .ok()?;
    for warning in pasted.warnings {
        problems.push_warning(&diagram.span(warning.place), warning.error);
    }
    if let Some(rows) = pasted.rows {
        let rows = rows.iter().map(|row| {
            (row.line.trim(), row.cells.iter().map(|cell| (cell.symbol(), cell.text())))
        });
        return grid::read(problems, diagram, rows, "#", legend);
    }
    // Decoding drops the invisible marks that choose a glyph's style, but cannot see those that a
    // TOML string gives as escapes, as in "\u265E\uFE0E".
    let cells =
        |row: &'t str| grid::cells(row).filter(|&cell| !matches!(cell, "\u{fe0e}" | "\u{fe0f}"));
    let rows = rows(diagram.text).map(|row| (row, cells(row).map(|cell| (cell, cell))));
    grid::read(problems, diagram, rows, "#", legend)
}
