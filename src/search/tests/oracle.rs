//! The oracle: the whole graph of a small puzzle, worked out through the rules of `puzzle` alone.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use crate::puzzle::{Color, Move, Occupancy, Puzzle};

/// The oracle gives up on a puzzle with more states than this.
const MOST_STATES: usize = 4000;
/// It gives up this much sooner where the pieces can be placed in far more ways than that. Such a
/// puzzle nearly always has too many states, and finding that out would take most of the time.
const MOST_STATES_IN_A_LARGE_SPACE: usize = 150;

/// Stands for the distance from a state that has no way to the goal.
pub const NO_WAY: usize = usize::MAX / 2;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    pub pieces: Occupancy,
    /// The colour that must move next, if the rules say so.
    pub turn: Option<Color>,
}

pub struct Oracle {
    /// Every reachable state, in breadth-first order. The other lists use the same numbers.
    pub states: Vec<State>,
    pub depths: Vec<usize>,
    successors: Vec<Vec<usize>>,
    goals: Vec<usize>,
}

/// The legal moves from `state`, each with the state that it leads to.
fn single_moves(puzzle: &Puzzle, state: &State) -> Vec<(Move, State)> {
    let setup = &puzzle.setup;
    let mut moves = Vec::new();
    for (&from, &kind) in &state.pieces {
        for to in setup.reach(&state.pieces, from) {
            if state.pieces.contains_key(&to) {
                continue;
            }
            let mut pieces = state.pieces.clone();
            pieces.remove(&from);
            pieces.insert(to, kind);
            let color = setup.piece(kind).color;
            let is_legal = setup.check(&state.pieces, state.turn, Move { from, to }).is_ok();
            // The rules look for attacks near the move only. This checks them against a look at
            // the whole board.
            let is_in_turn = state.turn.is_none() || state.turn == color;
            let is_peaceful = !setup.rules.no_attack || setup.attack(&pieces).is_none();
            assert_eq!(is_legal, is_in_turn && is_peaceful);
            if is_legal {
                let turn = color.map(Color::other).filter(|_| setup.rules.alternate());
                moves.push((Move { from, to }, State { pieces, turn }));
            }
        }
    }
    moves
}

/// The states that one piece can bring about by a run of moves, each with the run's last move.
/// `known_moves` remembers the results of [`single_moves`].
fn plays(
    puzzle: &Puzzle,
    state: &State,
    known_moves: &mut HashMap<State, Vec<(Move, State)>>,
) -> Vec<(Move, State)> {
    let mut found = single_moves(puzzle, state);
    let mut seen: HashSet<_> = found.iter().map(|(step, next)| (step.to, next.clone())).collect();
    let mut done = 0;
    while let Some((last, here)) = found.get(done).cloned() {
        let moves = known_moves.entry(here).or_insert_with_key(|here| single_moves(puzzle, here));
        let onward = moves.iter().filter(|(step, _)| step.from == last.to);
        found.extend(onward.filter(|(step, next)| seen.insert((step.to, next.clone()))).cloned());
        done += 1;
    }
    found
}

/// The number of ways to place the moving pieces, each kind among the squares that it could reach
/// on an empty board. It is only a rough guide to the number of states.
fn rough_size(puzzle: &Puzzle) -> f64 {
    let setup = &puzzle.setup;
    let mut placed: Vec<(_, Vec<_>)> = Vec::new();
    let mut size = 1.0;
    for (&square, &kind) in &setup.start {
        let moves = |&from: &_| setup.board.reach(setup.piece(kind).movement, from, |_| false);
        let range = pathfinding::prelude::bfs_reach(square, moves).collect_vec();
        let rivals =
            || placed.iter().filter(|(_, other)| other.len() > 1 && other.contains(&square));
        let free = range.len().saturating_sub(rivals().count()).max(1);
        let alike = 1 + rivals().filter(|(other, _)| *other == kind).count();
        size *= crate::number::float(free) / crate::number::float(alike);
        placed.push((kind, range));
    }
    size
}

impl Oracle {
    /// `None` if the puzzle has too many states.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let is_large = rough_size(puzzle) > 1.5 * crate::number::float(MOST_STATES);
        let most = if is_large { MOST_STATES_IN_A_LARGE_SPACE } else { MOST_STATES };
        let start = State { pieces: puzzle.setup.start.clone(), turn: puzzle.setup.rules.first };
        let mut numbers = HashMap::from_iter([(start.clone(), 0)]);
        let (mut states, mut depths, mut successors) = (vec![start], vec![0], Vec::new());
        let mut known_moves = HashMap::default();
        while let Some(state) = states.get(successors.len()) {
            let found = if puzzle.setup.rules.chains_moves() {
                plays(puzzle, state, &mut known_moves)
            } else {
                single_moves(puzzle, state)
            };
            let depth = depths[successors.len()] + 1;
            let number_of = |(_, next): (Move, State)| {
                *numbers.entry(next).or_insert_with_key(|next| {
                    states.push(next.clone());
                    depths.push(depth);
                    states.len() - 1
                })
            };
            successors.push(found.into_iter().map(number_of).collect());
            if states.len() > most {
                return None;
            }
        }
        let is_goal = |state: &State| puzzle.goal.unmet(&state.pieces).next().is_none();
        let goals = states.iter().positions(is_goal).collect();
        Some(Self { states, depths, successors, goals })
    }

    /// The length of the shortest solutions, if there are any.
    pub fn length(&self) -> Option<usize> {
        self.goals.first().map(|&goal| self.depths[goal])
    }

    /// The number of shortest solutions, in decimal.
    pub fn count(&self) -> String {
        let mut paths = vec![0_u128; self.states.len()];
        paths[0] = 1;
        for (state, successors) in self.successors.iter().enumerate() {
            for &next in successors.iter().filter(|&&next| self.depths[next] > self.depths[state]) {
                paths[next] += paths[state];
            }
        }
        let nearest = self.goals.iter().filter(|&&goal| Some(self.depths[goal]) == self.length());
        nearest.map(|&goal| paths[goal]).sum::<u128>().to_string()
    }

    /// Each arrangement of the pieces with its least depth, whoever is to move.
    pub fn positions(&self) -> impl Iterator<Item = (&Occupancy, usize)> {
        let all = self.states.iter().map(|state| &state.pieces).zip(self.depths.iter().copied());
        all.unique_by(|&(pieces, _)| pieces)
    }

    /// The number of positions at each depth.
    pub fn census(&self) -> Vec<usize> {
        let mut counts = Vec::new();
        for (_, depth) in self.positions() {
            counts.resize(depth + 1, 0);
            counts[depth] += 1;
        }
        counts
    }

    pub fn diameter(&self) -> usize {
        let eccentricity = |source: usize| {
            let mut distances = vec![None; self.states.len()];
            distances[source] = Some(0);
            let mut queue = VecDeque::from([source]);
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

    /// Each state's distance to the nearest goal, or [`NO_WAY`].
    pub fn distances_to_goal(&self) -> Vec<usize> {
        let mut distances = vec![NO_WAY; self.states.len()];
        for &goal in &self.goals {
            distances[goal] = 0;
        }
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (state, successors) in self.successors.iter().enumerate().rev() {
                for &next in successors {
                    if distances[next] + 1 < distances[state] {
                        distances[state] = distances[next] + 1;
                        has_changed = true;
                    }
                }
            }
        }
        distances
    }
}
