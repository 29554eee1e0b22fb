//! The lines that are drawn around and between cells.

use itertools::Itertools;

use super::Row;
use crate::read::legend::Legend;

const UPRIGHTS: [char; 5] = ['|', '│', '┃', '║', '¦'];

/// What stands between the cells of a row: upright lines, or else commas or semicolons.
pub(super) struct Bars(Vec<char>);

impl Bars {
    pub fn of(lines: &[&str], legend: &Legend) -> Option<Self> {
        let is_used =
            |&bar: &char| !legend.has_letter(bar) && lines.iter().any(|line| line.contains(bar));
        let used = |bars: &[char]| bars.iter().copied().filter(is_used).collect_vec();
        [used(&UPRIGHTS), used(&[';']), used(&[','])]
            .into_iter()
            .find(|bars| !bars.is_empty())
            .map(Self)
    }

    /// Commas never frame a grid, so a blank before the first is a cell.
    pub fn can_frame(&self) -> bool {
        self.0.iter().all(|bar| UPRIGHTS.contains(bar))
    }

    pub fn holds(&self, letter: char) -> bool {
        self.0.contains(&letter)
    }

    /// The text before, between and after each line's bars.
    pub fn cut<'t>(&self, lines: &[&'t str]) -> Vec<Row<'t>> {
        let unquoted = |cell: &'t str| {
            let inside = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            inside.filter(|_| !self.can_frame()).unwrap_or(cell)
        };
        let plain =
            |line: &&'t str| Row::new(line, line.split(&self.0[..]).map(str::trim).map(unquoted));
        let rows = lines.iter().map(plain).collect_vec();
        if rows.iter().map(|row| row.cells.len()).all_equal() || !self.can_frame() {
            return rows;
        }
        self.by_column(lines).unwrap_or(rows)
    }

    /// An irregular board has boxes only where it has squares, and their bars line up.
    fn by_column<'t>(&self, lines: &[&'t str]) -> Option<Vec<Row<'t>>> {
        let columns =
            |line: &&'t str| line.chars().positions(|letter| self.holds(letter)).collect_vec();
        let all = lines.iter().flat_map(columns).sorted_unstable().dedup().collect_vec();
        if all.len() * lines.len() > super::MAX_BYTES {
            return None;
        }
        let row = |line: &&'t str| {
            let own = columns(line);
            let starts = line.char_indices().map(|(start, _)| start).collect_vec();
            let text = |from: usize, to: usize| {
                let start = |column: usize| starts.get(column).copied().unwrap_or(line.len());
                line[start(from)..start(to)].trim()
            };
            let margin = |text: &'t str| (text, text);
            let mut cells = vec![margin(text(0, all[0]))];
            for (&left, &right) in all.iter().tuple_windows() {
                let is_boxed =
                    own.binary_search(&left).is_ok() && own.binary_search(&right).is_ok();
                let inside = text(left + 1, right);
                let is_clear = own.binary_search(&left).is_ok() || text(left, left + 1).is_empty();
                cells.push(match (is_boxed, inside) {
                    (true, _) => (inside, inside),
                    (false, "") if is_clear => ("#", inside),
                    (false, _) => return None,
                });
            }
            cells.push(margin(text(all[all.len() - 1] + 1, starts.len())));
            Some(Row { line, cells })
        };
        lines.iter().map(row).collect()
    }
}

/// Whether `line` lies between rows, and is not a row of cells that are written as dashes.
pub(super) fn is_rule(line: &str, bars: Option<&Bars>, legend: &Legend) -> bool {
    let is_joint = |letter: char| {
        let is_drawn = ('\u{2500}'..='\u{257f}').contains(&letter) && !UPRIGHTS.contains(&letter);
        (letter == '+' || is_drawn) && !legend.has_letter(letter)
    };
    let is_line =
        |letter: char| is_joint(letter) || "-=_: \t".contains(letter) || UPRIGHTS.contains(&letter);
    if !line.chars().all(is_line) {
        return false;
    }
    let has_stroke = ["--", "==", "__"].iter().any(|stroke| line.contains(stroke));
    if line.contains(is_joint) {
        return has_stroke || !line.is_ascii() || line.contains("+-");
    }
    // Inside a mere frame, `|---|` may be three cells.
    let count = |bars: &Bars| line.chars().filter(|&letter| bars.holds(letter)).count();
    let is_framed = line.trim().starts_with(UPRIGHTS) && line.trim().ends_with(UPRIGHTS);
    has_stroke && bars.is_some_and(|bars| bars.can_frame() && !(is_framed && count(bars) == 2))
}
