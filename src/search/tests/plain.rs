//! Random puzzles, each with its whole graph worked out through the rules of `puzzle` alone.

use std::fmt::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fastrand::Rng;
use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use crate::limits::Limits;
use crate::puzzle::{Color, Move, Occupancy, Puzzle};
use crate::search::explore;

const MOST_STATES: usize = 4000;

pub type State = (Occupancy, Option<Color>);

/// The whole graph of a small puzzle, in breadth-first order.
pub struct Plain {
    pub states: Vec<State>,
    pub depths: Vec<usize>,
    successors: Vec<Vec<usize>>,
    goals: Vec<usize>,
}

fn single_moves(puzzle: &Puzzle, state: &State) -> Vec<(Move, State)> {
    let moves = state.0.keys().flat_map(|&from| {
        puzzle.setup.reach(&state.0, from).into_iter().map(move |to| Move { from, to })
    });
    let played = |step: Move| {
        let setup = &puzzle.setup;
        let mut pieces = state.0.clone();
        let kind = pieces.remove(&step.from)?;
        pieces.insert(step.to, kind);
        let is_legal = setup.check(&state.0, state.1, step).is_ok();
        // The rules look for attacks near the move only, and here everywhere.
        let is_in_turn = state.1.is_none_or(|turn| setup.piece(kind).color == Some(turn));
        let is_peaceful = !setup.rules.no_attack || setup.attack(&pieces).is_none();
        assert_eq!(is_legal, is_in_turn && is_peaceful);
        let turn = setup.piece(kind).color.map(Color::other).filter(|_| setup.rules.alternate());
        is_legal.then_some((step, (pieces, turn)))
    };
    moves.filter(|step| !state.0.contains_key(&step.to)).filter_map(played).collect()
}

/// Every run of moves by one piece, with its last move.
fn plays(
    puzzle: &Puzzle,
    state: &State,
    known: &mut HashMap<State, Vec<(Move, State)>>,
) -> Vec<(Move, State)> {
    let mut found = single_moves(puzzle, state);
    let mut seen: HashSet<_> = found.iter().map(|(step, next)| (step.to, next.clone())).collect();
    let mut done = 0;
    while let Some((last, here)) = found.get(done).cloned() {
        let moves = known.entry(here).or_insert_with_key(|here| single_moves(puzzle, here));
        let onward = moves.iter().filter(|(step, _)| step.from == last.to);
        found.extend(onward.filter(|(step, next)| seen.insert((step.to, next.clone()))).cloned());
        done += 1;
    }
    found
}

/// Finding that out by plain search would take most of the tests' time.
fn is_too_large(puzzle: &Puzzle) -> bool {
    let flag = Arc::new(AtomicBool::new(false));
    let limits = Limits::default().threads(1).interrupt(flag.clone());
    let limits =
        limits.on_progress(move |progress| flag.store(progress.visited > MOST_STATES, Relaxed));
    explore(&puzzle.setup, &limits).unwrap().positions() > MOST_STATES
}

impl Plain {
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        if is_too_large(puzzle) {
            return None;
        }
        let start = (puzzle.setup.start.clone(), puzzle.setup.rules.first);
        let mut index = HashMap::from_iter([(start.clone(), 0)]);
        let mut plain = Self {
            states: vec![start],
            depths: vec![0],
            successors: Vec::new(),
            goals: Vec::new(),
        };
        let mut known_moves = HashMap::default();
        while let Some(state) = plain.states.get(plain.successors.len()).cloned() {
            let found = if puzzle.setup.rules.chains_moves() {
                plays(puzzle, &state, &mut known_moves)
            } else {
                single_moves(puzzle, &state)
            };
            let depth = plain.depths[plain.successors.len()] + 1;
            let mut number = |next: State| {
                *index.entry(next.clone()).or_insert_with(|| {
                    plain.states.push(next);
                    plain.depths.push(depth);
                    plain.states.len() - 1
                })
            };
            plain.successors.push(found.into_iter().map(|(_, next)| number(next)).collect());
            if plain.states.len() > MOST_STATES {
                return None;
            }
        }
        plain.goals = plain
            .states
            .iter()
            .positions(|state| puzzle.goal.unmet(&state.0).next().is_none())
            .collect();
        Some(plain)
    }

    pub fn length(&self) -> Option<usize> {
        self.goals.first().map(|&goal| self.depths[goal])
    }

    pub fn count(&self) -> String {
        let mut ways = vec![0_u128; self.states.len()];
        ways[0] = 1;
        for (state, successors) in self.successors.iter().enumerate() {
            for &next in successors.iter().filter(|&&next| self.depths[next] > self.depths[state]) {
                ways[next] += ways[state];
            }
        }
        self.goals
            .iter()
            .filter(|&&goal| Some(self.depths[goal]) == self.length())
            .map(|&goal| ways[goal])
            .sum::<u128>()
            .to_string()
    }

    pub fn census(&self) -> Vec<usize> {
        let firsts = self
            .states
            .iter()
            .zip(&self.depths)
            .unique_by(|(state, _)| &state.0)
            .map(|(_, &depth)| depth)
            .counts();
        (0..=*firsts.keys().max().unwrap())
            .map(|depth| firsts.get(&depth).copied().unwrap_or(0))
            .collect()
    }

    pub fn diameter(&self) -> usize {
        let eccentricity = |source: usize| {
            let mut distances = vec![None; self.states.len()];
            distances[source] = Some(0);
            let mut queue = std::collections::VecDeque::from([source]);
            while let Some(state) = queue.pop_front() {
                for &next in &self.successors[state] {
                    if distances[next].is_none() {
                        distances[next] = distances[state].map(|distance| distance + 1);
                        queue.push_back(next);
                    }
                }
            }
            distances.into_iter().flatten().max()
        };
        (0..self.states.len()).filter_map(eccentricity).max().unwrap()
    }

    pub fn distances_to_goal(&self) -> Vec<usize> {
        let mut distances = vec![usize::MAX / 2; self.states.len()];
        for &goal in &self.goals {
            distances[goal] = 0;
        }
        loop {
            let relaxed = self
                .successors
                .iter()
                .zip(&distances)
                .map(|(next, &own)| {
                    next.iter().map(|&next| distances[next] + 1).fold(own, usize::min)
                })
                .collect_vec();
            if relaxed == distances {
                return distances;
            }
            distances = relaxed;
        }
    }
}

/// A random puzzle file. Many are made symmetric, since symmetry is where a search goes wrong.
fn random_file(rng: &mut Rng) -> String {
    let (files, ranks) = *rng
        .choice(&[(3, 3), (3, 4), (4, 3), (4, 4), (2, 3), (2, 4), (5, 3), (1, 6), (9, 8)])
        .unwrap();
    let (cells, symmetric) = (files * ranks, rng.bool());
    let mut start = vec!['.'; cells];
    let mirror = rng.bool();
    let opposite = |cell: usize| {
        if mirror { (ranks - 1 - cell / files) * files + cell % files } else { cells - 1 - cell }
    };
    for _ in 0..rng.usize(0..=cells.min(16) / 4) {
        let cell = rng.usize(..cells);
        start[cell] = '#';
        start[if symmetric { opposite(cell) } else { cell }] = '#';
    }
    let pairs = if cells > 64 {
        "W"
    } else {
        *rng.choice(&["W", "WW", "WW", "WWW", "WWWW", "WA", "WWA", "WX", "WWX", "WAC", "WWWWW"])
            .unwrap()
    };
    for white in pairs.chars() {
        let cell = rng.usize(..cells);
        let other = if symmetric { opposite(cell) } else { rng.usize(..cells) };
        if start[cell] == '.' && start[other] == '.' && cell != other {
            (start[cell], start[other]) =
                (white, if white == 'X' { 'X' } else { white.to_ascii_lowercase() });
        }
    }
    let diagram = |cells: &[char]| cells.chunks(files).map(String::from_iter).join("/");
    let mut text = format!("start = '{}'\n", diagram(&start));
    if rng.bool() {
        let movable = start.iter().positions(|cell| !"#X".contains(*cell)).collect_vec();
        let mut goal = start.clone();
        for &cell in &movable {
            goal.swap(cell, *rng.choice(&movable).unwrap());
        }
        let vague = rng.bool();
        movable.iter().filter(|_| vague && rng.bool()).for_each(|&cell| goal[cell] = '?');
        for cell in goal.iter_mut().filter(|cell| **cell == 'X') {
            *cell = if rng.bool() { '?' } else { 'X' };
        }
        writeln!(text, "goal = '{}'", diagram(&goal)).unwrap();
    }
    let gaits = [
        "knight", "knight", "knight", "knight", "king", "rook", "bishop", "queen", "wazir", "ferz",
        "0,2", "camel", "1,2+0,3", "1,2+1,1",
    ];
    let usual = *rng.choice(&gaits[..if cells > 64 { 6 } else { gaits.len() }]).unwrap();
    if rng.usize(..4) == 0 {
        writeln!(text, "board.wrap = '{}'", ["files", "ranks", "both"][rng.usize(..3)]).unwrap();
    }
    text += "[pieces]\n";
    for letter in ['W', 'A', 'C'] {
        let gait = if rng.bool() { usual } else { rng.choice(gaits).unwrap() };
        writeln!(
            text,
            "{letter} = {{ moves = '{gait}', color = 'white' }}\n{} = {{ moves = '{gait}', color \
             = 'black' }}",
            letter.to_ascii_lowercase()
        )
        .unwrap();
    }
    text +=
        ["X = { moves = 'none' }\n[rules]\n", "X = { moves = 'none', color = 'white' }\n[rules]\n"]
            [rng.usize(..2)];
    let turns = [
        "turns = 'alternate'\n",
        "turns = 'alternate'\nfirst = 'white'\n",
        "turns = 'alternate'\nfirst = 'black'\n",
    ][rng.usize(..3)];
    ["metric = 'plays'\n", turns, "no_attack = true\n"]
        .into_iter()
        .filter(|_| rng.usize(..5) == 0)
        .fold(text, |text, rule| text + rule)
}

/// `KGRAPH_CASES=20` runs twenty times as many.
pub fn cases(seed: u64, count: usize) -> impl Iterator<Item = (String, Puzzle, Plain)> {
    let mut rng = Rng::with_seed(seed);
    let case = |text: String| {
        text.parse()
            .ok()
            .and_then(|puzzle| Some((text, Plain::new(&puzzle)?, puzzle)))
            .map(|(text, plain, puzzle)| (text, puzzle, plain))
    };
    std::iter::repeat_with(move || random_file(&mut rng)).filter_map(case).take(rounds(count))
}

pub fn rounds(count: usize) -> usize {
    count * std::env::var("KGRAPH_CASES").map_or(1, |factor| factor.parse().unwrap())
}
