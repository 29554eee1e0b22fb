//! Random boards in every style that a grid is pasted in, whole and damaged.

use fastrand::Rng;
use itertools::Itertools;
use kgraph::{Color, ReadOptions, Reading, Square};

/// How the cells of a row, and the rows of a grid, are put together.
#[derive(Clone, Copy)]
struct Style {
    /// What stands before the first cell, between two cells, and after the last.
    row: [&'static str; 3],
    /// What stands before the first row, between two rows, and after the last.
    grid: [&'static str; 3],
    rule: Rule,
}

#[derive(Clone, Copy)]
enum Rule {
    None,
    /// After the first row, with this in each cell.
    Markdown(&'static str),
    /// Around every row: the joint, and the stroke.
    Boxes(&'static str, &'static str),
}

const LINES: [&str; 3] = ["", "\n", "\n"];

const fn style(row: [&'static str; 3], grid: [&'static str; 3], rule: Rule) -> Style {
    Style { row, grid, rule }
}

const STYLES: [Style; 23] = [
    style(["", "", ""], LINES, Rule::None),
    style(["", " ", ""], LINES, Rule::None),
    style(["  ", "  ", " "], LINES, Rule::None),
    style(["", "\t", ""], LINES, Rule::None),
    style(["", ",", ""], LINES, Rule::None),
    style(["", ", ", ","], LINES, Rule::None),
    style(["", ",", ""], ["", ",\n", ""], Rule::None),
    style(["\"", "\",\"", "\""], ["", "\r\n", "\r\n"], Rule::None),
    style(["", ";", ""], ["sep=;\n", "\n", ""], Rule::None),
    style(["", " | ", ""], LINES, Rule::None),
    style(["|", "|", "|"], LINES, Rule::None),
    style(["| ", " | ", " |"], LINES, Rule::Markdown("---")),
    style(["| ", " | ", " |"], LINES, Rule::Markdown(":-:")),
    style(["| ", " | ", " |"], LINES, Rule::Markdown("-")),
    style(["| ", " | ", " |"], LINES, Rule::Boxes("+", "-")),
    style(["│ ", " │ ", " │"], LINES, Rule::Boxes("┼", "─")),
    style(["|", "", "|"], LINES, Rule::None),
    style(["| ", " ", " |"], LINES, Rule::None),
    style(["['", "', '", "']"], ["[", ",\n ", "]"], Rule::None),
    style(["\"", "", "\""], ["[", ", ", "]"], Rule::None),
    style(["'", "", "'"], ["[\n  ", ",\n  ", ",\n]"], Rule::None),
    style(["", ",", ""], ["[", ",\n ", "]"], Rule::None),
    style(["", " ", ""], ["", "; ", ""], Rule::None),
];

/// The symbols for an empty square, a hole, a white knight and a black one.
const ALPHABETS: [[&str; 4]; 10] = [
    [".", "#", "W", "B"],
    [".", "#", "w", "b"],
    [".", "#", "○", "●"],
    [".", "#", "WN", "BN"],
    ["o", "X", "♘", "♞"],
    ["0", "1", "W", "B"],
    ["-", "#", "N", "n"],
    ["--", "##", "wN", "bN"],
    [" ", "#", "W", "B"],
    [".", " ", "W", "B"],
];

#[derive(Clone, Copy, PartialEq)]
enum FileLabels {
    None,
    Letters,
    Numbers,
}

struct Dressed {
    /// For each cell of the board, an index into the alphabet.
    board: Vec<Vec<usize>>,
    style: Style,
    alphabet: [&'static str; 4],
    files: FileLabels,
    has_ranks: bool,
}

impl Dressed {
    fn random(rng: &mut Rng, least_side: usize) -> Self {
        let (files, ranks) = (rng.usize(least_side..9), rng.usize(least_side..9));
        let mut cells = (0..files * ranks).map(|_| usize::from(rng.usize(..4) == 0)).collect_vec();
        cells[..3].copy_from_slice(&[0, 2, 3]);
        rng.shuffle(&mut cells);
        let style = rng.choice(STYLES).unwrap();
        let fits = |alphabet: &[&str; 4]| {
            // Between semicolons, a symbol with blanks around it is a single padded cell.
            let hides_blanks = style.grid[1] == "; " && alphabet.contains(&" ");
            !hides_blanks && (!style.row[1].is_empty() || alphabet[2].chars().count() == 1)
        };
        let is_list = style.grid[0].starts_with('[') || !style.grid[1].contains('\n');
        let has_labels = !is_list && rng.bool();
        let labels = [FileLabels::None, FileLabels::Letters, FileLabels::Numbers];
        Self {
            board: cells.chunks(files).map(<[_]>::to_vec).collect(),
            style,
            alphabet: rng.choice(ALPHABETS.into_iter().filter(fits).collect_vec()).unwrap(),
            files: if has_labels { rng.choice(labels).unwrap() } else { FileLabels::None },
            has_ranks: has_labels && rng.bool(),
        }
    }

    /// The cells as they are written, with their labels.
    fn table(&self) -> Vec<Vec<String>> {
        let symbols =
            |row: &Vec<usize>| row.iter().map(|&cell| self.alphabet[cell].into()).collect();
        let mut table: Vec<Vec<String>> = self.board.iter().map(symbols).collect();
        let files = (0..table[0].len()).map(|file| u8::try_from(file).unwrap());
        if self.has_ranks {
            for (row, rank) in table.iter_mut().rev().zip(1..) {
                row.insert(0, format!("{rank}"));
            }
        }
        let first = match self.files {
            FileLabels::None => return table,
            FileLabels::Letters => b'a',
            FileLabels::Numbers => b'1',
        };
        let corner = self.has_ranks.then(|| " ".to_owned());
        let labels = files.map(|file| char::from(first + file).to_string());
        table.insert(0, corner.into_iter().chain(labels).collect());
        table
    }

    fn text(&self, table: &[Vec<String>]) -> String {
        let Style { row: [left, between, right], grid: [top, below, bottom], rule } = self.style;
        let width = if between.contains([' ', '|']) { self.alphabet[2].chars().count() } else { 0 };
        let is_delimited = between.len() == 1 && "\t,;".contains(between);
        let cell = |cell: &String| {
            if is_delimited { cell.trim().into() } else { format!("{cell:>width$}") }
        };
        let line =
            |row: &Vec<String>| format!("{left}{}{right}", row.iter().map(cell).join(between));
        let mut lines = table.iter().map(line).collect_vec();
        let files = self.table()[0].len();
        match rule {
            Rule::None => {}
            Rule::Markdown(dashes) => {
                lines.insert(1, format!("|{}", format!("{dashes}|").repeat(files)));
            }
            Rule::Boxes(joint, stroke) => {
                let rule = format!("{joint}{}", (stroke.repeat(width + 2) + joint).repeat(files));
                lines = lines.into_iter().flat_map(|line| [line, rule.clone()]).collect();
                lines.insert(0, rule);
            }
        }
        format!("{top}{}{bottom}", lines.join(below))
    }

    /// The text with one cell left out or blank, or one separator left out or doubled.
    fn damaged(&self, rng: &mut Rng) -> String {
        let mut table = self.table();
        let row = rng.usize(..table.len());
        let row = &mut table[row];
        let file = rng.usize(1..row.len());
        let between = self.style.row[1];
        match rng.usize(..4) {
            0 if !self.alphabet.contains(&" ") => row[rng.usize(..=file)] = " ".into(),
            1 if between.contains(['|', '│']) => {
                let cell = row.remove(file);
                row[file - 1] += &(between.replace(['|', '│'], " ") + &cell);
            }
            2 if !between.trim_matches(' ').is_empty() => row.insert(file, String::new()),
            _ => drop(row.remove(rng.usize(..=file))),
        }
        self.text(&table)
    }

    fn read(&self, text: &str) -> Outcome {
        let mut options = ReadOptions::default();
        options.empty.extend(Some(self.alphabet[0].to_owned()).filter(|symbol| symbol != "."));
        options.hole.extend(Some(self.alphabet[1].to_owned()).filter(|symbol| symbol != "#"));
        let Ok(Reading { setup, warnings, .. }) = Reading::new(text.as_bytes(), &options) else {
            return Outcome::Refused;
        };
        let cell = |square: Square| match setup.piece_at(square).map(|piece| piece.color) {
            None => usize::from(!setup.board().contains(square)),
            Some(Some(Color::White)) => 2,
            Some(Some(Color::Black)) => 3,
            Some(None) => 4,
        };
        let frame = kgraph::Board::rectangle(setup.board().files(), setup.board().ranks()).unwrap();
        let cells = frame.squares().map(cell).collect_vec();
        if cells.chunks(frame.files()).eq(&self.board) {
            Outcome::Same
        } else if warnings.is_empty() {
            Outcome::Misread
        } else {
            Outcome::Warned
        }
    }

    /// Whether the text leaves no honest doubt about the board.
    fn is_clear(&self) -> bool {
        let has_digits = self.alphabet[0] == "0";
        let is_tight = self.style.row[1].is_empty();
        let is_in_doubt = match self.files {
            FileLabels::Numbers => is_tight || has_digits,
            FileLabels::None => self.has_ranks && has_digits,
            FileLabels::Letters => false,
        };
        !is_in_doubt && !self.alphabet.contains(&" ")
    }
}

#[derive(Debug, PartialEq)]
enum Outcome {
    Same,
    Warned,
    Refused,
    Misread,
}

fn assert_none(mut failures: Vec<String>) {
    failures.sort_by_key(String::len);
    let shortest = failures.iter().step_by(1 + failures.len() / 30).join("\n");
    assert!(failures.is_empty(), "{} failures, such as:\n{shortest}", failures.len());
}

#[test]
fn a_dressed_board_reads_back_or_is_warned_of_or_refused() {
    let mut rng = Rng::with_seed(1);
    let mut failures = Vec::new();
    let mut same = 0;
    for _ in 0..20_000 {
        let dressed = Dressed::random(&mut rng, 2);
        let text = dressed.text(&dressed.table());
        match dressed.read(&text) {
            Outcome::Same => same += 1,
            Outcome::Warned | Outcome::Refused if !dressed.is_clear() => {}
            outcome => failures.push(format!("{outcome:?} with {:?}: {text:?}", dressed.alphabet)),
        }
    }
    assert_none(failures);
    assert!(same > 18_000, "{same}");
}

#[test]
fn a_damaged_board_is_never_misread_in_silence() {
    let mut rng = Rng::with_seed(2);
    let mut failures = Vec::new();
    for _ in 0..20_000 {
        let dressed = Dressed::random(&mut rng, 3);
        // Where spaces or a last comma can be cells, the damage may simply draw another board.
        let Style { row: [_, between, _], grid: [_, below, _], .. } = dressed.style;
        if dressed.alphabet.contains(&" ")
            && (between.trim_matches(' ').is_empty() || below.contains(','))
        {
            continue;
        }
        let text = dressed.damaged(&mut rng);
        if dressed.read(&text) == Outcome::Misread {
            let whole = dressed.text(&dressed.table());
            failures.push(format!("{:?}: {text:?} for {whole:?}", dressed.alphabet));
        }
    }
    assert_none(failures);
}
