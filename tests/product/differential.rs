//! Mid-size puzzles, past every cap of the fast searches, against a search that shares no code
//! with them. `KGRAPH_CASES=100` runs a hundred times as many.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use fastrand::Rng;
use itertools::Itertools;
use kgraph::{BigUint, Limits, Method, Outcome, Puzzle, SolveOptions, solve};

const MOST_POSITIONS: u64 = 400_000;

type Cell = (i32, i32);
/// The white knights, the black ones, and the colour that may not move next.
type State = ([u32; 2], Option<usize>);

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Usual,
    Plays,
    Alternate,
    NoAttack,
}

struct Case {
    cells: Vec<Cell>,
    leaps: Vec<u32>,
    start: [u32; 2],
    goal: [u32; 2],
    rule: Rule,
}

fn is_leap(a: Cell, b: Cell) -> bool {
    ((a.0 - b.0) * (a.1 - b.1)).abs() == 2
}

fn members(set: u32) -> impl Iterator<Item = usize> {
    (0..32).filter(move |square| set >> square & 1 == 1)
}

/// A connected board with at most so many cycles, grown a leap at a time.
fn grown(rng: &mut Rng, squares: usize, cycles: usize, side: i32) -> Vec<Cell> {
    loop {
        let mut cells = vec![(rng.i32(0..side), rng.i32(0..side))];
        let mut spare = cycles;
        for _ in 0..3000 {
            let cell = (rng.i32(0..side), rng.i32(0..side));
            let links = cells.iter().filter(|&&other| is_leap(cell, other)).count();
            if !cells.contains(&cell) && (1..=spare + 1).contains(&links) {
                spare -= links - 1;
                cells.push(cell);
            }
            if cells.len() == squares {
                return cells;
            }
        }
    }
}

impl Case {
    fn random(rng: &mut Rng) -> Self {
        let squares = rng.usize(13..=22);
        let cells = match rng.usize(..6) {
            cycles @ 0..4 => grown(rng, squares, cycles, 7),
            _ => grown(rng, squares, 100, 5),
        };
        let positions = |each: usize| {
            let choose = |n: usize| (0..each).fold(1, |ways, k| ways * (n - k) / (k + 1));
            (choose(squares) * choose(squares - each)) as u64
        };
        let sizes = (2..squares.div_ceil(2)).filter(|&each| positions(each) <= MOST_POSITIONS);
        let sizes = sizes.collect_vec();
        let each = sizes[rng.usize(..sizes.len()).max(rng.usize(..sizes.len()))];
        let [start, other] = [(); 2].map(|()| {
            let mut order = (0..squares).map(|square| 1_u32 << square).collect_vec();
            rng.shuffle(&mut order);
            [order[..each].iter().sum(), order[each..2 * each].iter().sum()]
        });
        let leaps = |&cell: &Cell| {
            cells.iter().positions(|&other| is_leap(cell, other)).map(|to| 1 << to).sum()
        };
        let rules = [Rule::Plays, Rule::Alternate, Rule::NoAttack];
        Self {
            leaps: cells.iter().map(leaps).collect(),
            goal: if rng.usize(..3) == 0 { other } else { [start[1], start[0]] },
            rule: rules.get(rng.usize(..10)).copied().unwrap_or(Rule::Usual),
            cells,
            start,
        }
    }

    fn file(&self) -> String {
        let diagram = |armies: [u32; 2]| {
            let symbol = |cell: Cell| match self.cells.iter().position(|&other| other == cell) {
                Some(square) if armies[0] >> square & 1 == 1 => 'W',
                Some(square) if armies[1] >> square & 1 == 1 => 'B',
                Some(_) => '.',
                None => '#',
            };
            (0..7).map(|rank| (0..7).map(|file| symbol((file, rank))).join("")).join("/")
        };
        let rule = match self.rule {
            Rule::Usual => "",
            Rule::Plays => "metric = 'plays'",
            Rule::Alternate => "turns = 'alternate'",
            Rule::NoAttack => "no_attack = true",
        };
        let (start, goal) = (diagram(self.start), diagram(self.goal));
        format!("start = '{start}'\ngoal = '{goal}'\n[rules]\n{rule}")
    }

    fn successors(&self, (armies, resting): State, mut visit: impl FnMut(State)) {
        let empty = !(armies[0] | armies[1]);
        for army in (0..2).filter(|&army| resting != Some(army)) {
            for from in members(armies[army]) {
                let mut reach = self.leaps[from] & empty;
                let mut before = 0;
                while self.rule == Rule::Plays && reach != before {
                    before = reach;
                    reach = members(reach).fold(reach, |all, at| all | self.leaps[at] & empty);
                }
                for to in members(reach) {
                    if self.rule != Rule::NoAttack || self.leaps[to] & armies[1 - army] == 0 {
                        let mut moved = armies;
                        moved[army] ^= 1 << from | 1 << to;
                        visit((moved, (self.rule == Rule::Alternate).then_some(army)));
                    }
                }
            }
        }
    }

    /// The shortest length, and the number of solutions of that length.
    fn answer(&self) -> Option<(usize, BigUint)> {
        let mut layer = HashMap::from([((self.start, None), BigUint::from(1_u8))]);
        let mut seen: HashSet<State> = HashSet::new();
        let mut depth = 0;
        while !layer.is_empty() {
            let solved = layer.iter().filter(|(state, _)| state.0 == self.goal);
            let count: BigUint = solved.map(|(_, ways)| ways).sum();
            if count != BigUint::ZERO {
                return Some((depth, count));
            }
            seen.extend(layer.keys());
            let mut next: HashMap<State, BigUint> = HashMap::new();
            for (&state, ways) in &layer {
                self.successors(state, |child| {
                    if !seen.contains(&child) {
                        *next.entry(child).or_default() += ways;
                    }
                });
            }
            (layer, depth) = (next, depth + 1);
        }
        None
    }
}

/// Returns whether the search finished.
fn check(puzzle: &Puzzle, options: &SolveOptions, answer: Option<&(usize, BigUint)>) -> bool {
    let length = answer.map(|(length, _)| *length);
    match solve(puzzle, options).unwrap() {
        Outcome::Optimal { solution, count, .. } => {
            assert_eq!((Some(solution.length()), count.is_some()), (length, options.count));
            if let Some(Ok(count)) = &count {
                assert_eq!(Some(count), answer.map(|(_, count)| count));
            }
            !matches!(count, Some(Err(_)))
        }
        Outcome::Impossible { reason, .. } => {
            assert_eq!(length, None, "{reason}");
            true
        }
        Outcome::Stopped { lower_bound, best, .. } => {
            assert!(length.is_none_or(|length| lower_bound <= length));
            assert!(best.is_none_or(|best| length.is_some_and(|length| length <= best.length())));
            false
        }
    }
}

#[test]
fn every_method_agrees_with_plain_search_on_mid_size_boards() {
    let variable = |name: &str| std::env::var(name).map_or(1, |value| value.parse().unwrap());
    let mut rng = Rng::with_seed(variable("KGRAPH_SEED") as u64);
    let cases = 100 * variable("KGRAPH_CASES");
    let (mut tried, mut solvable, mut cut_short) = (0_usize, 0, 0);
    while tried < cases {
        let case = Case::random(&mut rng);
        // A start with an attack is no puzzle.
        let Ok(puzzle) = case.file().parse::<Puzzle>() else { continue };
        println!("{}", case.file());
        let answer = case.answer();
        for method in [Method::Auto, Method::Bfs, Method::Heuristic] {
            let mut options = SolveOptions::default();
            options.method = method;
            options.limits = Limits::default().threads(rng.usize(1..=2));
            for count in [false, case.rule != Rule::Plays].into_iter().dedup() {
                options.count = count;
                assert!(check(&puzzle, &options, answer.as_ref()), "stopped without a limit");
            }
            options.count &= rng.bool();
            let little = 1 << rng.usize(13..21);
            // Some runs get no time at all, so that enough are cut short on any machine.
            let time = Duration::from_millis(if rng.usize(..4) == 0 { 0 } else { 30 });
            options.limits = options.limits.max_memory(little).timeout(time);
            cut_short += usize::from(!check(&puzzle, &options, answer.as_ref()));
        }
        tried += 1;
        solvable += usize::from(answer.is_some());
    }
    assert!(solvable > cases / 2 && solvable < cases && cut_short > cases / 10);
}

#[test]
fn boards_whose_layers_of_shortest_solutions_are_wide() {
    for (start, length) in [
        ("#####./B.B###/#BW#W./##.###/.B##../#W#W##", 36),
        ("#.W##W/W.B###/#.B#.W/B####./B.#.W#/##BWB.", 88),
    ] {
        let puzzle = format!("start = '{start}'").parse().unwrap();
        let outcome = solve(&puzzle, &SolveOptions::default()).unwrap();
        assert!(
            matches!(outcome, Outcome::Optimal { solution, .. } if solution.length() == length)
        );
    }
}

#[test]
fn a_fixed_piece_that_the_goal_leaves_out_does_not_hide_an_attack() {
    let file = "start = 'r../.../X.R'\ngoal = { R = 'c1', r = 'c3' }\nrules.no_attack = \
                true\n[pieces]\nR = { moves = 'rook', color = 'white' }\nr = { moves = 'rook', \
                color = 'black' }\nX = { moves = 'none' }";
    let outcome = solve(&file.parse().unwrap(), &SolveOptions::default()).unwrap();
    assert!(matches!(outcome, Outcome::Impossible { reason, .. } if reason.contains("attacks")));
}
