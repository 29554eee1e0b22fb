//! Diagrams: rows of cells that give a board's shape and what stands on it.

use itertools::Either;

use super::decode::RARE_LINE_ENDS;
use super::legend::{BLANK, Legend};
use super::marking::{Mark, Marking};
use super::problem::Problems;
use super::symbol_help::name_either;
use super::tree::Located;
use super::{fen, pasted};
use crate::board::{Board, Square};
use crate::number::{counted, fit};
use crate::remedy::Help;

/// One word per cell if the row has inner spaces, else one character.
pub(super) fn cells(row: &str) -> impl Iterator<Item = &str> {
    if row.contains([' ', '\t']) {
        Either::Left(row.split_whitespace())
    } else {
        Either::Right(row.split_inclusive(|_| true))
    }
}

fn rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    // A slash at the end of a line ends the same row as the line break does.
    text.trim()
        .split(|end| end == '\n' || RARE_LINE_ENDS.contains(&end))
        .map(str::trim)
        .flat_map(|line| line.strip_suffix('/').unwrap_or(line).split('/'))
        .map(str::trim)
}

/// Reads a diagram, or a FEN that can be nothing else. Any cell but `.`, `#`, `?` and those of the
/// legend is a piece.
pub(super) fn read<'t>(
    problems: &mut Problems<'_>,
    diagram: &Located<'t>,
    legend: &Legend,
) -> Option<Marking<'t>> {
    let diagram = &fen::unquoted(diagram);
    if let Some(fen) = fen::unwrapped(problems, diagram) {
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
        return grid(problems, diagram, rows, "#", legend);
    }
    // Strings such as "\u265E\uFE0E" bring in marks that decoding the file did not see.
    let cells = |row: &'t str| cells(row).filter(|&cell| !matches!(cell, "\u{fe0e}" | "\u{fe0f}"));
    let rows = rows(diagram.text).map(|row| (row, cells(row).map(|cell| (cell, cell))));
    grid(problems, diagram, rows, "#", legend)
}

/// Lays out rows of `(meaning, text in the file)` cells. `hole` is how a missing square is typed.
pub(super) fn grid<'t, Cells: Iterator<Item = (&'t str, &'t str)>>(
    problems: &mut Problems<'_>,
    source: &Located<'t>,
    rows: impl Iterator<Item = (&'t str, Cells)> + Clone,
    hole: &str,
    legend: &Legend,
) -> Option<Marking<'t>> {
    let width = |cells: Cells| cells.take(Board::MAX_CELLS + 1).count();
    let ranks = rows.clone().count();
    // The commonest width among the first rows is the one that was meant.
    let widths: Vec<usize> =
        rows.clone().take(9).map(|(_, cells)| width(cells)).filter(|&width| width > 0).collect();
    let Some(&files) = widths
        .iter()
        .rev()
        .max_by_key(|&width| widths.iter().filter(|&other| other == width).count())
    else {
        problems.add(
            &source.whole,
            "the diagram is empty",
            "draw the board, as in \"B.B/.../W.W\"",
        );
        return None;
    };
    problems.take(&source.whole, Board::check_frame(files, ranks))?;

    let is_cell =
        |word: &str| rows.clone().any(|(_, mut cells)| cells.any(|(cell, _)| cell == word));
    let meanings = problems.take(&source.whole, legend.meanings(is_cell))?;
    let mut present = vec![0_u64; (files * ranks).div_ceil(64)];
    let mut marking = Marking::new(source.whole.clone());
    for (index, (row, cells)) in rows.enumerate() {
        let mut count = 0;
        for (meaning, text) in cells.take(Board::MAX_CELLS + 1) {
            count += 1;
            // A cell that is already understood, such as a FEN's count, is no symbol.
            let given = meanings.iter().find(|&&(symbol, _)| symbol == meaning && symbol == text);
            let meaning = given.map_or(meaning, |&(_, meaning)| meaning);
            if meaning == BLANK {
                let help = Help::from("say what it is: ").then(name_either(" "));
                problems.add(
                    &source.span(text),
                    "a blank cell could be an empty square or no square",
                    help,
                );
                return None;
            }
            if meaning != "#" && count <= files {
                let cell = index * files + count - 1;
                present[cell / 64] |= 1 << (cell % 64);
            }
            if meaning != "#" && meaning != "." {
                let square = Square::new(fit(count), fit(ranks - index));
                marking
                    .mark(problems, Mark { square, symbol: meaning, span: source.span(text) })?;
            }
        }
        if count != files {
            let message = format!(
                "row {} has {}, but other rows have {files}",
                index + 1,
                counted(count, "cell")
            );
            let help = match (count, row.contains([' ', '\t']) && hole == "#") {
                (0, _) => {
                    format!("remove the blank row, or fill it with `{hole}` for missing squares")
                }
                (_, true) => format!(
                    "write `{hole}` for each missing square, and put a space between all cells of \
                     a row or none"
                ),
                (_, false) => {
                    format!("make the rows equal, writing `{hole}` for each missing square")
                }
            };
            problems.add(&source.span(row), message, help);
            marking.sound = false;
        }
    }
    marking.shape = Some(Board::from_bits(files, ranks, present));
    Some(marking)
}
