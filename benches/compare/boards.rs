//! The field: eighty irregular puzzles in eight families, made from a seed.

use fastrand::Rng;
use itertools::Itertools;

pub struct Entry {
    pub family: &'static str,
    /// The start's diagram.
    pub start: String,
    /// The rest of its file.
    pub rest: String,
}

impl Entry {
    pub fn file(&self) -> String {
        format!("start = '{}'\n{}", self.start, self.rest)
    }
}

/// The cells of a square grid, rank by rank.
struct Grid {
    side: usize,
    cells: Vec<char>,
}

impl Grid {
    fn diagram(&self) -> String {
        self.cells.chunks(self.side).map(String::from_iter).join("/")
    }

    fn squares(&self) -> Vec<usize> {
        self.cells.iter().positions(|&cell| cell != '#').collect()
    }

    fn is_leap(&self, a: usize, b: usize) -> bool {
        (a % self.side).abs_diff(b % self.side) * (a / self.side).abs_diff(b / self.side) == 2
    }

    /// Grown from one square a leap at a time, so long as it closes no more than `cycles` cycles.
    fn grown(rng: &mut Rng, side: usize, count: usize, cycles: usize) -> Self {
        loop {
            let mut grid = Self { side, cells: vec!['#'; side * side] };
            let mut squares = vec![rng.usize(..side * side)];
            let mut spare = cycles;
            for _ in 0..100 * side * side {
                let cell = rng.usize(..side * side);
                let links = squares.iter().filter(|&&square| grid.is_leap(cell, square)).count();
                if !squares.contains(&cell) && (1..=spare + 1).contains(&links) {
                    spare -= links - 1;
                    squares.push(cell);
                }
                if squares.len() == count {
                    grid.place(squares, std::iter::repeat('.'));
                    return grid;
                }
            }
        }
    }

    /// Each square is missing with this chance. Only the largest connected part is kept.
    fn holed(rng: &mut Rng, side: usize, missing: f64) -> Self {
        let mut grid = Self { side, cells: vec!['#'; side * side] };
        let mut left = (0..side * side).filter(|_| rng.f64() >= missing).collect_vec();
        let mut largest = Vec::new();
        while let Some(first) = left.pop() {
            let mut part = vec![first];
            let mut done = 0;
            while let Some(&square) = part.get(done) {
                part.extend(left.extract_if(.., |&mut other| grid.is_leap(square, other)));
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

    /// The diagram with an army at each end, which together fill this many percent.
    fn facing(mut self, percent: usize) -> String {
        let squares = self.squares();
        let each = squares.len() * percent / 200;
        let middle = ".".repeat(squares.len() - 2 * each);
        self.place(squares, ["B".repeat(each), middle, "W".repeat(each)].concat().chars());
        self.diagram()
    }

    fn has_attack(diagram: &str) -> bool {
        let cells = diagram.chars().filter(|&cell| cell != '/').collect_vec();
        let grid = Self { side: cells.len().isqrt(), cells };
        let army = |symbol: char| grid.cells.iter().positions(move |&cell| cell == symbol);
        army('W').any(|white| army('B').any(|black| grid.is_leap(white, black)))
    }
}

fn swap(family: &'static str, start: String) -> Entry {
    Entry { family, start, rest: String::new() }
}

/// Trees, and trees with a few cycles. Sizes are the grid's side, the squares and the empty ones.
fn tree_like(rng: &mut Rng) -> Vec<Entry> {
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
    let families: [(&str, _, &[usize]); 3] =
        [("narrow", narrow, &[0, 2]), ("sprawling", sprawling, &[0, 3]), ("tight", tight, &[2])];
    let mut entries = Vec::new();
    for (family, sizes, cycles) in families {
        for ((side, squares, empty), &cycles) in sizes.into_iter().cartesian_product(cycles) {
            let pieces = "WB".repeat((squares - empty) / 2);
            entries.push(swap(
                family,
                Grid::grown(rng, side, squares, cycles).scattered(rng, &pieces),
            ));
        }
    }
    entries
}

/// Every knight has its own symbol, and goes to a random square.
fn labelled(rng: &mut Rng, (side, missing, percent): (usize, f64, usize)) -> Entry {
    let mut grid = Grid::holed(rng, side, missing);
    let count = grid.squares().len() * percent / 100;
    let pieces: String = ('A'..='Z').chain('a'..='z').chain('α'..='ω').take(count).collect();
    let (start, goal) = (grid.scattered(rng, &pieces), grid.scattered(rng, &pieces));
    let declared = pieces.chars().map(|symbol| format!("'{symbol}'.moves = 'knight'")).join("\n");
    Entry { family: "labelled", start, rest: format!("goal = '{goal}'\n[pieces]\n{declared}") }
}

fn ruled(rng: &mut Rng, rule: &str, side: usize) -> Entry {
    let starts = std::iter::repeat_with(|| Grid::holed(rng, side, 0.2).facing(52));
    let mut legal = starts.filter(|start| !(rule.contains("attack") && Grid::has_attack(start)));
    let start = legal.next().expect("the starts are endless");
    Entry { family: "rules", start, rest: format!("[rules]\n{rule}") }
}

fn other_pieces((piece, side, percent): (&str, usize, usize)) -> Entry {
    let start = Grid { side, cells: vec!['.'; side * side] }.facing(percent);
    let rest = format!(
        "[pieces]\nW = {{ moves = '{piece}', color = 'white' }}\n\
         B = {{ moves = '{piece}', color = 'black' }}"
    );
    Entry { family: "pieces", start, rest }
}

pub fn field(seed: u64) -> Vec<Entry> {
    let rng = &mut Rng::with_seed(seed);
    let mut entries = tree_like(rng);
    for (side, percent) in [6, 6, 7, 7, 8, 8].into_iter().zip([60, 80].into_iter().cycle()) {
        for _ in 0..2 {
            entries.push(swap("holed", Grid::holed(rng, side, 0.3).facing(percent)));
        }
    }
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
    entries.extend(sizes.map(|size| labelled(rng, size)));
    let rules = ["metric = 'plays'", "turns = 'alternate'\nfirst = 'white'", "no_attack = true"];
    entries.extend(
        rules.into_iter().cartesian_product(5..=8).map(|(rule, side)| ruled(rng, rule, side)),
    );
    entries.extend(
        [("rook", 4, 63), ("rook", 5, 64), ("queen", 5, 80), ("king", 6, 67)].map(other_pieces),
    );
    for (side, missing, percent) in [(12, 0.1, 80), (16, 0.0, 80), (20, 0.2, 60), (30, 0.1, 40)] {
        entries.push(swap("large", Grid::holed(rng, side, missing).facing(percent)));
    }
    entries
}
