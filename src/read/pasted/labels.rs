//! File and rank labels around a grid. They are dropped, once it is turned the way that they say.

use itertools::Itertools;

use super::boxes::Bars;
use super::{Mistake, Row, column};
use crate::board::file_name;
use crate::error::Error;
use crate::number::counted;
use crate::read::legend::Legend;
use crate::read::symbols::is_number;

/// Whether numbers count up from 0 or 1, or down to that; `None` if they do neither.
fn count_up<'t>(words: impl Iterator<Item = &'t str>) -> Option<bool> {
    let number = |word: &str| word.parse::<usize>().ok().filter(|_| is_number(word));
    let numbers: Vec<usize> = words.map(number).collect::<Option<_>>()?;
    let least = *numbers.iter().min().filter(|&&least| least <= 1)?;
    let run = least..least + numbers.len();
    if numbers.iter().copied().eq(run.clone().rev()) {
        return Some(false);
    }
    numbers.into_iter().eq(run).then_some(true)
}

fn words<'t>(line: &'t str, bars: Option<&Bars>) -> Vec<&'t str> {
    let is_gap =
        |letter: char| letter.is_whitespace() || bars.is_some_and(|bars| bars.holds(letter));
    line.split(is_gap).filter(|word| !word.is_empty()).collect()
}

pub(super) struct FileLabels<'t> {
    line: &'t str,
    labels: Vec<&'t str>,
    is_reversed: bool,
}

impl<'t> FileLabels<'t> {
    /// Takes them from the first of the `lines`, the last, or both.
    pub fn take(lines: &mut Vec<&'t str>, bars: Option<&Bars>, legend: &Legend) -> Option<Self> {
        let mut found: Option<Self> = None;
        for is_top in [false, true] {
            let (line, others) = if is_top { lines.split_first() } else { lines.split_last() }?;
            let labels =
                Self::letters(line, bars, legend).or_else(|| Self::numbers(line, others, bars));
            let agrees =
                |labels: &Self| found.as_ref().is_none_or(|found| found.labels == labels.labels);
            if let Some(labels) = labels.filter(|labels| !others.is_empty() && agrees(labels)) {
                lines.remove(if is_top { 0 } else { lines.len() - 1 });
                found = Some(labels);
            }
        }
        found
    }

    fn letters(line: &'t str, bars: Option<&Bars>, legend: &Legend) -> Option<Self> {
        let labels = match words(line, bars)[..] {
            [word] if !legend.mentions(word) => word.split_inclusive(|_| true).collect(),
            ref words => words.to_vec(),
        };
        let runs = |labels: &mut dyn Iterator<Item = &&str>| {
            labels.zip(1..).all(|(label, file)| label.eq_ignore_ascii_case(&file_name(file)))
        };
        let is_reversed = runs(&mut labels.iter().rev());
        let is_named = |label: &&str| label.eq_ignore_ascii_case("a") && legend.mentions(label);
        let is_alphabet = labels.len() > 1 && (is_reversed || runs(&mut labels.iter()));
        (is_alphabet && !labels.iter().any(is_named)).then_some(Self { line, labels, is_reversed })
    }

    /// Numbers are labels only where they cannot be a row like the `others`.
    fn numbers(line: &'t str, others: &[&str], bars: Option<&Bars>) -> Option<Self> {
        let labels = words(line, bars);
        let is_reversed = !count_up(labels.iter().copied()).filter(|_| labels.len() > 1)?;
        let rows = others
            .iter()
            .map(|other| words(other, bars))
            .filter(|row| *row != labels)
            .collect_vec();
        let are_ranked = rows.iter().all(|row| row.len() > labels.len())
            && count_up(rows.iter().map(|row| row[0])).is_some();
        let is_boxed =
            |line: &str| bars.is_some_and(|bars| line.contains(|letter| bars.holds(letter)));
        let is_outside = !is_boxed(line) && others.iter().any(|other| is_boxed(other));
        (are_ranked || is_outside).then_some(Self { line, labels, is_reversed })
    }

    /// Gives every row one cell for each label, from the first file on. A cell that a row leaves
    /// out means `missing`.
    pub fn arrange(&self, rows: &mut [Row<'t>], missing: &'t str) -> Result<(), Mistake<'t>> {
        let end = |line: &str, word: &str| column(line, word) + word.chars().count();
        let ends = self.labels.iter().map(|label| end(self.line, label)).collect_vec();
        for row in rows {
            if row.cells.len() != ends.len() {
                let mut cells = vec![(missing, &row.line[..0]); ends.len()];
                for &cell in &row.cells {
                    let file =
                        ends.binary_search(&end(row.line, cell.1)).map_err(|_| self.misfit(row))?;
                    cells[file] = cell;
                }
                row.cells = cells;
            }
            if self.is_reversed {
                row.cells.reverse();
            }
        }
        Ok(())
    }

    fn misfit(&self, row: &Row<'t>) -> Mistake<'t> {
        let message = format!(
            "this row has {}, but {} are labelled",
            counted(row.cells.len(), "cell"),
            counted(self.labels.len(), "file")
        );
        (
            row.line.trim(),
            Error::invalid(message, "give each file a cell, writing `#` for a missing square"),
        )
    }
}

/// What the first or the last column of a grid is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Margin {
    Cells,
    Blank,
    /// Rank labels, which grow down the page or up it.
    Ranks {
        downwards: bool,
    },
}

/// Takes the rank labels, and the blanks outside a frame, from both sides of the `rows`.
pub(super) fn take_margins(
    rows: &mut [Row<'_>],
    files: Option<&FileLabels<'_>>,
    bars: Option<&Bars>,
    legend: &Legend,
) {
    let margin = |words: Vec<&str>| match count_up(words.iter().copied()) {
        Some(downwards) => Margin::Ranks { downwards },
        None if bars.is_some_and(Bars::can_frame) && words.iter().all(|word| word.is_empty()) => {
            Margin::Blank
        }
        None => Margin::Cells,
    };
    let left = margin(rows.iter().map(|row| row.cells[0].1).collect());
    let mut right = margin(rows.iter().map(|row| row.cells[row.cells.len() - 1].1).collect());
    if rows.iter().any(|row| row.cells.len() < 2 + usize::from(left != Margin::Cells)) {
        right = Margin::Cells;
    }
    let is_framed =
        ![left, right].contains(&Margin::Cells) && [left, right].contains(&Margin::Blank);
    let are_labels = |index: fn(&Row<'_>) -> usize| match files {
        Some(files) => !rows.iter().all(|row| {
            row.cells.len() == files.labels.len()
                && (bars.is_some()
                    || column(row.line, row.cells[0].1) + row.cells[0].1.len()
                        > column(files.line, files.labels[0]))
        }),
        None => (legend.is_pasted || bars.is_some()) && stand_alone(rows, index, legend),
    };
    let is_margin = |margin: Margin, index: fn(&Row<'_>) -> usize| {
        is_framed || matches!(margin, Margin::Ranks { .. }) && are_labels(index)
    };
    let takes_left = is_margin(left, |_| 0);
    let takes_right =
        is_margin(right, |row| row.cells.len() - 1) && (is_framed || !takes_left || left == right);
    for row in rows.iter_mut() {
        row.cells.truncate(row.cells.len() - usize::from(takes_right));
        row.cells.drain(..usize::from(takes_left));
    }
    let upside_down = (true, Margin::Ranks { downwards: true });
    if [(takes_left, left), (takes_right, right)].contains(&upside_down) {
        rows.reverse();
    }
}

/// Whether the numbers at `index` in each row can be nothing but labels: no cell is like them.
fn stand_alone(rows: &[Row<'_>], index: fn(&Row<'_>) -> usize, legend: &Legend) -> bool {
    let has_other_numbers = |row: &Row<'_>| {
        let label = row.cells[index(row)].1;
        let ends = [0, row.cells.len() - 1];
        row.cells.iter().enumerate().any(|(place, &(_, text))| {
            is_number(text) && !legend.mentions(text) && !(ends.contains(&place) && text == label)
        })
    };
    rows.len() > 1
        && !legend.is_numbered
        && rows.iter().all(|row| row.cells.len() > 1 && !has_other_numbers(row))
        && !rows.iter().all(|row| legend.mentions(row.cells[index(row)].1))
}
