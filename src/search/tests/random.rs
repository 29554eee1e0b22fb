//! Random puzzles, each with its oracle, and random values for the tuning.

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use fastrand::Rng;
use itertools::Itertools;

use super::oracle::Oracle;
use super::random_graphs::{any_graph_file, narrow_graph_file};
use crate::number::float;
use crate::puzzle::Puzzle;

/// The text of a puzzle file, to show if a test fails; the puzzle; and its oracle.
pub type Case = (String, Puzzle, Arc<Oracle>);

// Working out an oracle takes longer than most checks do, so all tests begin with the same cases.
static SHARED_CASES: LazyLock<Vec<Case>> = LazyLock::new(|| drawn(any_file, 0).take(700).collect());
static SHARED_NARROW_CASES: LazyLock<Vec<Case>> =
    LazyLock::new(|| drawn(narrow_file, 0).take(600).collect());
static SHARED_LABELLED_CASES: LazyLock<Vec<Case>> =
    LazyLock::new(|| drawn(labelled_file, 0).take(150).collect());

/// How many cases a test draws, where it usually draws `count`. `KGRAPH_CASES=20` gives twenty
/// times as many.
pub fn rounds(count: usize) -> usize {
    count * std::env::var("KGRAPH_CASES").map_or(1, |factor| factor.parse().unwrap())
}

/// Puzzles with any pieces, goals and rules, some of them on graphs. Those after the shared
/// ones are drawn from `seed`.
pub fn cases(seed: u64, count: usize) -> impl Iterator<Item = Case> {
    SHARED_CASES.iter().cloned().chain(drawn(any_file, seed)).take(rounds(count))
}

/// Like [`cases`], for knights on boards whose graphs are trees or nearly so, and for such graphs.
pub fn narrow_cases(seed: u64, count: usize) -> impl Iterator<Item = Case> {
    SHARED_NARROW_CASES.iter().cloned().chain(drawn(narrow_file, seed)).take(rounds(count))
}

/// Like [`cases`], for crowded puzzles in which every piece has a target of its own.
pub fn labelled_cases(seed: u64, count: usize) -> impl Iterator<Item = Case> {
    SHARED_LABELLED_CASES.iter().cloned().chain(drawn(labelled_file, seed)).take(rounds(count))
}

/// Puzzles from a test's own way of drawing files.
pub fn cases_from(
    draw_file: fn(&mut Rng) -> String,
    seed: u64,
    count: usize,
) -> impl Iterator<Item = Case> {
    drawn(draw_file, seed).take(rounds(count))
}

/// Draws cases without end. It passes over the files that are no valid puzzle, or are too large for
/// the oracle.
fn drawn(draw_file: fn(&mut Rng) -> String, seed: u64) -> impl Iterator<Item = Case> {
    let mut rng = Rng::with_seed(seed);
    let case = |text: String| {
        let puzzle = text.parse().ok()?;
        let oracle = Oracle::new(&puzzle)?;
        Some((text, puzzle, Arc::new(oracle)))
    };
    std::iter::repeat_with(move || draw_file(&mut rng)).filter_map(case)
}

/// The cells as a diagram in a puzzle file, with `files` cells in each rank.
pub fn diagram(cells: &[char], files: usize) -> String {
    cells.chunks(files).map(String::from_iter).join("/")
}

fn any_file(rng: &mut Rng) -> String {
    if rng.usize(..5) == 0 {
        return any_graph_file(rng) + &random_rules(rng);
    }
    let sizes = [(3, 3), (3, 4), (4, 3), (4, 4), (2, 3), (2, 4), (5, 3), (1, 6), (9, 8)];
    let (files, ranks) = rng.choice(sizes).unwrap();
    let start = random_start(rng, files, ranks);
    let mut text = format!("start = '{}'\n", diagram(&start, files));
    // Without a goal, the puzzle is to swap the colours.
    if rng.bool() {
        writeln!(text, "goal = '{}'", diagram(&random_goal(rng, &start), files)).unwrap();
    }
    if rng.usize(..4) == 0 {
        writeln!(text, "board.wrap = '{}'", ["files", "ranks", "both"][rng.usize(..3)]).unwrap();
    }
    text + &random_pieces(rng, start.len() > 64) + &random_rules(rng)
}

/// Capitals are white pieces and small letters black ones, and `X` never moves. Half of the starts
/// are symmetric, since symmetry is where a search most easily goes wrong.
fn random_start(rng: &mut Rng, files: usize, ranks: usize) -> Vec<char> {
    let cells = files * ranks;
    let (is_symmetric, is_mirrored) = (rng.bool(), rng.bool());
    let opposite = |cell: usize| {
        if is_mirrored {
            (ranks - 1 - cell / files) * files + cell % files
        } else {
            cells - 1 - cell
        }
    };
    let mut start = vec!['.'; cells];
    for _ in 0..rng.usize(0..=cells.min(16) / 4) {
        let cell = rng.usize(..cells);
        start[cell] = '#';
        start[if is_symmetric { opposite(cell) } else { cell }] = '#';
    }
    let armies = ["W", "WW", "WW", "WWW", "WWWW", "WA", "WWA", "WX", "WWX", "WAC", "WWWWW"];
    let whites = if cells > 64 { "W" } else { rng.choice(armies).unwrap() };
    for white in whites.chars() {
        let cell = rng.usize(..cells);
        let other = if is_symmetric { opposite(cell) } else { rng.usize(..cells) };
        if start[cell] == '.' && start[other] == '.' && cell != other {
            start[cell] = white;
            start[other] = if white == 'X' { 'X' } else { white.to_ascii_lowercase() };
        }
    }
    start
}

/// The pieces of `start` shuffled. In half of the goals some squares accept anything.
fn random_goal(rng: &mut Rng, start: &[char]) -> Vec<char> {
    let movable = start.iter().positions(|cell| !"#X".contains(*cell)).collect_vec();
    let mut goal = start.to_vec();
    for &cell in &movable {
        goal.swap(cell, *rng.choice(&movable).unwrap());
    }
    let is_open = rng.bool();
    for cell in &mut goal {
        if (*cell == 'X' || is_open && *cell != '#') && rng.bool() {
            *cell = '?';
        }
    }
    goal
}

fn random_pieces(rng: &mut Rng, is_large_board: bool) -> String {
    let movements = [
        "knight", "knight", "knight", "knight", "king", "rook", "bishop", "queen", "wazir", "ferz",
        "0,2", "camel", "1,2+0,3", "1,2+1,1",
    ];
    let usual = rng.choice(&movements[..if is_large_board { 6 } else { movements.len() }]).unwrap();
    let mut text = String::from("[pieces]\n");
    for (white, black) in [('W', 'w'), ('A', 'a'), ('C', 'c')] {
        let moves = if rng.bool() { usual } else { rng.choice(&movements).unwrap() };
        writeln!(text, "{white} = {{ moves = '{moves}', color = 'white' }}").unwrap();
        writeln!(text, "{black} = {{ moves = '{moves}', color = 'black' }}").unwrap();
    }
    let color = if rng.bool() { ", color = 'white'" } else { "" };
    writeln!(text, "X = {{ moves = 'none'{color} }}").unwrap();
    text
}

/// Each special rule is in force in one puzzle out of five.
fn random_rules(rng: &mut Rng) -> String {
    let first = rng.choice(["", "first = 'white'\n", "first = 'black'\n"]).unwrap();
    let turns = format!("turns = 'alternate'\n{first}");
    let mut text = String::from("[rules]\n");
    for rule in ["metric = 'plays'\n", &turns, "no_attack = true\n"] {
        if rng.usize(..5) == 0 {
            text += rule;
        }
    }
    text
}

/// Up to 12 cells of a 6x6 board, which are grown a knight's leap at a time and close at most three
/// cycles.
fn narrow_board(rng: &mut Rng) -> Vec<usize> {
    let size = rng.usize(6..=12);
    let mut cells = vec![rng.usize(..36)];
    let mut cycles_left = rng.usize(..4);
    for cell in std::iter::repeat_with(|| rng.usize(..36)).take(500) {
        let is_leap =
            |&&other: &&usize| (cell % 6).abs_diff(other % 6) * (cell / 6).abs_diff(other / 6) == 2;
        let edges = cells.iter().filter(is_leap).count();
        if cells.len() < size && !cells.contains(&cell) && (1..=cycles_left + 1).contains(&edges) {
            cycles_left -= edges - 1;
            cells.push(cell);
        }
    }
    cells
}

/// Knights of up to four kinds, and at times a fixed piece. The goal is a few exchanges away.
fn narrow_file(rng: &mut Rng) -> String {
    let rule = rng.choice(["", "", "", "", "metric = 'plays'", "turns = 'alternate'"]).unwrap();
    if rng.usize(..3) == 0 {
        return format!("{}[rules]\n{rule}", narrow_graph_file(rng));
    }
    let cells = narrow_board(rng);
    let empty = rng.usize(1..=5).min(cells.len() - 1);
    let kinds = rng.choice(["WB", "WB", "WBB", "WBA", "WWWWB", "WBAC"]).unwrap();
    let pieces = kinds.chars().cycle().take(cells.len() - empty);
    let mut contents = pieces.chain(vec!['.'; empty]).collect_vec();
    rng.shuffle(&mut contents);
    let has_fixed_piece = rng.u8(..6) == 0;
    if has_fixed_piece {
        contents[0] = 'X';
    }
    let as_diagram = |contents: &[char]| {
        let mut board = ['#'; 36];
        for (&cell, &content) in cells.iter().zip(contents) {
            board[cell] = content;
        }
        diagram(&board, 6)
    };
    let start = as_diagram(&contents);
    for _ in 0..rng.usize(1..8) {
        let movable = usize::from(has_fixed_piece)..cells.len();
        contents.swap(rng.usize(movable.clone()), rng.usize(movable));
    }
    for _ in 0..rng.choice([0, 0, 0, 3]).unwrap() {
        contents[rng.usize(..cells.len())] = '?';
    }
    format!(
        "start = '{start}'\ngoal = '{}'\n[rules]\n{rule}\n[pieces]\nX.moves = 'none'\n\
         A = {{ moves = 'knight', color = 'white' }}\nC = {{ moves = 'knight', color = 'black' }}",
        as_diagram(&contents)
    )
}

/// Three to six different pieces, which may move differently, with as few as one empty square.
/// In one goal out of three they have changed places in pairs, so that both ends look alike.
fn labelled_file(rng: &mut Rng) -> String {
    let contents = ["AaCcW.", "AaCcWw.#", "AaCcW..#", "AaCc..##", "AaCc....", "AaC.....", "AaC."];
    let mut cells = rng.choice(contents).unwrap().chars().collect_vec();
    rng.shuffle(&mut cells);
    let files = cells.len() / 2;
    let start = diagram(&cells, files);
    let is_in_pairs = rng.u8(..3) == 0;
    let is_moved = |cell: &char| *cell != '#' && (*cell != '.' || !is_in_pairs);
    let mut squares = cells.iter().positions(is_moved).collect_vec();
    for _ in 0..if is_in_pairs { 1 } else { 3 } {
        rng.shuffle(&mut squares);
        for (&one, &other) in squares.iter().tuples() {
            cells.swap(one, other);
        }
    }
    let movements = ["wazir", "wazir", "king", "0,1+0,2", "1,2+0,1", "1,2+1,1"];
    let usual = rng.choice(movements).unwrap();
    let mut text = format!("start = '{start}'\ngoal = '{}'\n[pieces]\n", diagram(&cells, files));
    for symbol in "AaCcWw".chars() {
        let moves = if rng.u8(..8) == 0 { rng.choice(movements).unwrap() } else { usual };
        let color = if symbol.is_uppercase() { "white" } else { "black" };
        writeln!(text, "{symbol} = {{ moves = '{moves}', color = '{color}' }}").unwrap();
    }
    text + &random_rules(rng)
}

/// A type of tuning value, which can be drawn evenly on a logarithmic scale.
pub trait Drawn: Sized {
    fn draw(rng: &mut Rng, range: RangeInclusive<Self>) -> Self;
}

impl Drawn for f64 {
    fn draw(rng: &mut Rng, range: RangeInclusive<Self>) -> Self {
        range.start() * (range.end() / range.start()).powf(rng.f64())
    }
}

impl Drawn for usize {
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is in range")]
    fn draw(rng: &mut Rng, range: RangeInclusive<Self>) -> Self {
        f64::draw(rng, float(*range.start())..=float(*range.end())).round() as Self
    }
}
