//! Generates the *field*: eighty irregular puzzles in eight families, all drawn from one seed.
//! `field.rs` measures them, and `docs/performance.md` describes the families.
//!
//! Every puzzle depends on all the random numbers drawn before it, so reordering the code changes
//! the field.

use fastrand::Rng;
use itertools::Itertools;

/// One puzzle of the field.
pub struct FieldPuzzle {
    pub family: &'static str,
    /// The start's diagram.
    pub start: String,
    /// The goal's diagram. Without one, the colours must swap places.
    pub goal: Option<String>,
    /// The rest of the puzzle's file, such as its pieces or its rules.
    pub rest: String,
}

impl FieldPuzzle {
    /// The text of the puzzle's file.
    pub fn file(&self) -> String {
        let goal = self.goal.as_ref().map_or(String::new(), |goal| format!("goal = '{goal}'\n"));
        format!("start = '{}'\n{goal}{}", self.start, self.rest)
    }
}

/// A square grid in reading order. Each cell is a symbol of a diagram, with `#` for a hole.
struct Grid {
    side: usize,
    cells: Vec<char>,
}

impl Grid {
    fn diagram(&self) -> String {
        self.cells.chunks(self.side).map(String::from_iter).join("/")
    }

    /// The indices of the cells that are not holes.
    fn squares(&self) -> Vec<usize> {
        self.cells.iter().positions(|&cell| cell != '#').collect()
    }

    /// Whether two cells are a knight's move apart.
    fn is_leap(&self, a: usize, b: usize) -> bool {
        (a % self.side).abs_diff(b % self.side) * (a / self.side).abs_diff(b / self.side) == 2
    }

    /// A connected board of `count` squares, whose move graph is a tree with at most `cycles` more
    /// edges. It grows from one square, a leap at a time, and starts again if it gets stuck.
    fn grown(rng: &mut Rng, side: usize, count: usize, cycles: usize) -> Self {
        loop {
            let mut grid = Self { side, cells: vec!['#'; side * side] };
            let mut squares = vec![rng.usize(..side * side)];
            let mut cycles_left = cycles;
            for _ in 0..100 * side * side {
                let cell = rng.usize(..side * side);
                // A new square that is one leap from `links` older squares closes `links - 1`
                // cycles.
                let links = squares.iter().filter(|&&square| grid.is_leap(cell, square)).count();
                if !squares.contains(&cell) && (1..=cycles_left + 1).contains(&links) {
                    cycles_left -= links - 1;
                    squares.push(cell);
                }
                if squares.len() == count {
                    grid.place(squares, std::iter::repeat('.'));
                    return grid;
                }
            }
        }
    }

    /// A board on which each cell is a hole with probability `missing`. Only the largest connected
    /// component of its move graph is kept.
    fn holed(rng: &mut Rng, side: usize, missing: f64) -> Self {
        let mut grid = Self { side, cells: vec!['#'; side * side] };
        let mut unvisited = (0..side * side).filter(|_| rng.f64() >= missing).collect_vec();
        let mut largest = Vec::new();
        while let Some(first) = unvisited.pop() {
            let mut part = vec![first];
            let mut done = 0;
            while let Some(&square) = part.get(done) {
                part.extend(unvisited.extract_if(.., |&mut other| grid.is_leap(square, other)));
                done += 1;
            }
            largest = std::cmp::max_by_key(largest, part, Vec::len);
        }
        grid.place(largest, std::iter::repeat('.'));
        grid
    }

    fn place(&mut self, squares: Vec<usize>, symbols: impl Iterator<Item = char>) {
        for (square, symbol) in squares.into_iter().zip(symbols) {
            self.cells[square] = symbol;
        }
    }

    /// The diagram with `pieces` on random squares.
    fn scattered(&mut self, rng: &mut Rng, pieces: &str) -> String {
        let mut squares = self.squares();
        rng.shuffle(&mut squares);
        self.place(squares, pieces.chars().chain(std::iter::repeat('.')));
        self.diagram()
    }

    /// The diagram with a black army on the first squares and a white army on the last. Together
    /// they fill `percent` percent of the board.
    fn facing(mut self, percent: usize) -> String {
        let squares = self.squares();
        let each = squares.len() * percent / 200;
        let middle = ".".repeat(squares.len() - 2 * each);
        self.place(squares, ["B".repeat(each), middle, "W".repeat(each)].concat().chars());
        self.diagram()
    }

    /// Whether a white knight attacks a black one, in the diagram of a square grid.
    fn has_attack(diagram: &str) -> bool {
        let cells = diagram.chars().filter(|&cell| cell != '/').collect_vec();
        let grid = Self { side: cells.len().isqrt(), cells };
        let army = |symbol: char| grid.cells.iter().positions(move |&cell| cell == symbol);
        army('W').any(|white| army('B').any(|black| grid.is_leap(white, black)))
    }
}

/// A puzzle with the default goal and rules: the colours must swap places.
fn swap(family: &'static str, start: String) -> FieldPuzzle {
    FieldPuzzle { family, start, goal: None, rest: String::new() }
}

/// The families whose move graphs are trees, or trees with a few cycles.
fn tree_like(rng: &mut Rng) -> Vec<FieldPuzzle> {
    // Each size is (the side of the grid, the number of squares, the number of empty squares).
    let narrow = [
        (6, 16, 6),
        (6, 18, 8),
        (6, 20, 8),
        (7, 20, 4),
        (7, 22, 10),
        (7, 22, 6),
        (7, 24, 12),
        (7, 24, 8),
    ];
    let sprawling = [
        (8, 30, 14),
        (8, 30, 8),
        (8, 30, 4),
        (10, 40, 16),
        (10, 40, 6),
        (14, 60, 20),
        (18, 100, 60),
        (18, 100, 12),
    ];
    let tight = [
        (7, 24, 2),
        (7, 25, 3),
        (8, 30, 2),
        (8, 31, 3),
        (10, 40, 4),
        (10, 41, 3),
        (14, 60, 4),
        (18, 101, 5),
    ];
    // Each size is drawn once for each of its family's limits on the number of cycles.
    let families: [(&str, _, &[usize]); 3] =
        [("narrow", narrow, &[0, 2]), ("sprawling", sprawling, &[0, 3]), ("tight", tight, &[2])];
    let mut puzzles = Vec::new();
    for (family, sizes, cycles) in families {
        for ((side, squares, empty), &cycles) in sizes.into_iter().cartesian_product(cycles) {
            let pieces = "WB".repeat((squares - empty) / 2);
            puzzles.push(swap(
                family,
                Grid::grown(rng, side, squares, cycles).scattered(rng, &pieces),
            ));
        }
    }
    puzzles
}

/// A puzzle in which every knight has its own symbol, and must reach its own random square.
fn labelled(rng: &mut Rng, (side, missing, percent): (usize, f64, usize)) -> FieldPuzzle {
    let mut grid = Grid::holed(rng, side, missing);
    let count = grid.squares().len() * percent / 100;
    let pieces: String = ('A'..='Z').chain('a'..='z').chain('α'..='ω').take(count).collect();
    let (start, goal) = (grid.scattered(rng, &pieces), grid.scattered(rng, &pieces));
    let declared = pieces.chars().map(|symbol| format!("'{symbol}'.moves = 'knight'")).join("\n");
    FieldPuzzle {
        family: "labelled",
        start,
        goal: Some(goal),
        rest: format!("[pieces]\n{declared}"),
    }
}

/// A swap under one line or more of `[rules]`. Under a ban on attacks, starts are drawn until one
/// is legal.
fn with_rule(rng: &mut Rng, rule: &str, side: usize) -> FieldPuzzle {
    let starts = std::iter::repeat_with(|| Grid::holed(rng, side, 0.2).facing(52));
    let mut legal = starts.filter(|start| !(rule.contains("attack") && Grid::has_attack(start)));
    let start = legal.next().expect("the starts are endless");
    FieldPuzzle { family: "rules", start, goal: None, rest: format!("[rules]\n{rule}") }
}

/// A swap of pieces other than knights, on a board with no holes.
fn other_pieces((piece, side, percent): (&str, usize, usize)) -> FieldPuzzle {
    let start = Grid { side, cells: vec!['.'; side * side] }.facing(percent);
    let rest = format!(
        "[pieces]\nW = {{ moves = '{piece}', color = 'white' }}\n\
         B = {{ moves = '{piece}', color = 'black' }}"
    );
    FieldPuzzle { family: "pieces", start, goal: None, rest }
}

/// All eighty puzzles, with those of each family next to each other.
pub fn field(seed: u64) -> Vec<FieldPuzzle> {
    let rng = &mut Rng::with_seed(seed);
    let mut puzzles = tree_like(rng);
    for (side, percent) in [6, 6, 7, 7, 8, 8].into_iter().zip([60, 80].into_iter().cycle()) {
        for _ in 0..2 {
            puzzles.push(swap("holed", Grid::holed(rng, side, 0.3).facing(percent)));
        }
    }
    // Each size is (the side, the chance of a hole, the percentage of squares with a knight).
    let sizes = [
        (5, 0.0, 60),
        (5, 0.0, 80),
        (5, 0.2, 78),
        (6, 0.0, 70),
        (6, 0.3, 68),
        (6, 0.45, 90),
        (8, 0.0, 50),
        (8, 0.12, 90),
    ];
    puzzles.extend(sizes.map(|size| labelled(rng, size)));
    let rules = ["metric = 'plays'", "turns = 'alternate'\nfirst = 'white'", "no_attack = true"];
    puzzles.extend(
        rules.into_iter().cartesian_product(5..=8).map(|(rule, side)| with_rule(rng, rule, side)),
    );
    puzzles.extend(
        [("rook", 4, 63), ("rook", 5, 64), ("queen", 5, 80), ("king", 6, 67)].map(other_pieces),
    );
    for (side, missing, percent) in [(12, 0.1, 80), (16, 0.0, 80), (20, 0.2, 60), (30, 0.1, 40)] {
        puzzles.push(swap("large", Grid::holed(rng, side, missing).facing(percent)));
    }
    puzzles
}
