//! Turns rows of cells into a board and the symbols on it. Diagrams and FENs both end here.

use itertools::Either;

use super::legend::{BLANK, Legend};
use super::marking::{Mark, Marking};
use super::problem::Problems;
use super::symbol_help::name_either;
use super::toml_tree::Located;
use crate::board::{Board, Square};
use crate::number::{counted, fit};
use crate::remedy::Help;

/// The width of the board is judged from this many rows at the top.
const SAMPLE_ROWS: usize = 9;

/// Cuts a row into cells: one for each word if it has spaces, and otherwise one for each character.
pub(super) fn cells(row: &str) -> impl Iterator<Item = &str> {
    if row.contains([' ', '\t']) {
        Either::Left(row.split_whitespace())
    } else {
        Either::Right(row.split_inclusive(|_| true))
    }
}

/// Reads `rows`, top rank first. Each row comes as its text and its cells, and each cell as the
/// symbol that it stands for and its text. Those two differ in a FEN, where `3` is three cells that
/// stand for `.`. Any symbol but `.`, `#` and those of the legend becomes a mark.
///
/// `hole` is how this notation writes a missing square, for the help in errors.
pub(super) fn read<'t, Cells: Iterator<Item = (&'t str, &'t str)>>(
    problems: &mut Problems<'_>,
    source: &Located<'t>,
    rows: impl Iterator<Item = (&'t str, Cells)> + Clone,
    hole: &str,
    legend: &Legend,
) -> Option<Marking<'t>> {
    let width = |cells: Cells| cells.take(Board::MAX_CELLS + 1).count();
    let ranks = rows.clone().count();
    // The commonest width among the first rows is the one that was meant.
    let widths: Vec<usize> = rows
        .clone()
        .take(SAMPLE_ROWS)
        .map(|(_, cells)| width(cells))
        .filter(|&width| width > 0)
        .collect();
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
    // One bit for each cell, in reading order, which is set if the cell is a square.
    let mut present = vec![0_u64; (files * ranks).div_ceil(64)];
    let mut marking = Marking::new(source.whole.clone());
    for (index, (row, cells)) in rows.enumerate() {
        let mut count = 0;
        for (meaning, text) in cells.take(Board::MAX_CELLS + 1) {
            count += 1;
            // The legend applies only to a cell that stands for itself, and not to a FEN's count.
            let given = meanings.iter().find(|&&(symbol, _)| symbol == meaning && symbol == text);
            let meaning = given.map_or(meaning, |&(_, meaning)| meaning);
            if meaning == BLANK {
                let help = Help::from("say what it is: ").then(name_either(" "));
                problems.add(
                    &source.span(text),
                    "a blank cell could be an empty square or a hole",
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
            problems.add(&source.span(row), message, help_for_uneven_row(row, count, hole));
            marking.is_reliable = false;
        }
    }
    marking.shape = Some(Board::from_bits(files, ranks, present));
    Some(marking)
}

/// Says how to mend a row whose number of `cells` differs from that of the other rows.
fn help_for_uneven_row(row: &str, cells: usize, hole: &str) -> String {
    let is_spaced_diagram = row.contains([' ', '\t']) && hole == "#";
    if cells == 0 {
        format!("remove the blank row, or fill it with `{hole}` for holes")
    } else if is_spaced_diagram {
        format!(
            "write `{hole}` for each hole, and put a space between all cells of a row \
             or none"
        )
    } else {
        format!("make the rows equal, writing `{hole}` for each hole")
    }
}
