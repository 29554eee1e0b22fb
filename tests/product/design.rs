//! The hardest puzzles that `design` lists, against solving every placement.
//!
//! No test here depends on the machine's speed. Each search is small enough to finish, or is
//! stopped after a fixed amount of work. The local search has further tests in
//! `src/design/methods/tests.rs`.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use itertools::Itertools;
use kgraph::petgraph::graph::NodeIndex;
use kgraph::{
    BigUint, Color, Design, DesignOptions, Designs, Limits, Metric, MoveGraph, Outcome, Puzzle,
    SolveOptions, Spec, Square, Stop, Turns,
};

use crate::{kgraph, random_board, random_wrap};

/// A time limit that no test reaches. Without one, `design` would give up a slow search for a local
/// one, and would rate levels for 30 seconds at most.
pub const AMPLE_TIME: Duration = Duration::from_hours(1);
pub const AMPLE_TIMEOUT: &str = "--timeout 3600";

pub fn designed(board: &str, options: &DesignOptions) -> Designs {
    kgraph::design(&board.parse().unwrap(), options).unwrap()
}

/// The length that `solve` finds, or `None` if `spec` is invalid or has no solution.
pub fn solved_length(spec: &Spec) -> Option<usize> {
    let mut options = SolveOptions::default();
    options.limits = options.limits.threads(1);
    let outcome = kgraph::solve(&Puzzle::new(spec).ok()?, &options).unwrap();
    outcome.solution().map(kgraph::Solution::length)
}

/// What `solve --count` says about a puzzle's shortest solutions.
struct Solutions {
    length: usize,
    count: usize,
    distinct: usize,
}

impl Solutions {
    fn of(spec: &Spec) -> Option<Self> {
        let mut options = SolveOptions::default();
        options.count = true;
        options.distinct = true;
        options.limits = options.limits.threads(1);
        let answer = kgraph::answer(&Puzzle::new(spec).unwrap(), &options).unwrap();
        let Outcome::Optimal { solution, count, .. } = answer.outcome else { return None };
        let small = |count: BigUint| count.try_into().unwrap_or(usize::MAX);
        Some(Self {
            length: solution.length(),
            count: small(count.unwrap().unwrap()),
            distinct: answer.distinct.map_or(usize::MAX, small),
        })
    }

    /// Whether a swap has only one solution and its reverse.
    fn are_unique(&self) -> bool {
        self.count == 2
    }
}

fn swap(start: &str) -> Spec {
    format!("start = '{start}'").parse::<Puzzle>().unwrap().to_spec()
}

/// The length and the start of each puzzle that an exhaustive `kgraph design` lists.
fn listed(arguments: &str) -> Vec<(usize, String)> {
    let answer = kgraph(&format!("design {arguments} --json"), "").json();
    assert_eq!(answer["exhaustive"], true, "{arguments}");
    puzzles_in(&answer)
}

fn puzzles_in(answer: &serde_json::Value) -> Vec<(usize, String)> {
    let entry = |puzzle: &serde_json::Value| {
        let length = puzzle["length"].as_u64().unwrap().try_into().unwrap();
        (length, puzzle["start"].as_str().unwrap().to_owned())
    };
    answer["puzzles"].as_array().unwrap().iter().map(entry).collect()
}

#[test]
fn the_longest_swaps_have_the_lengths_that_brute_force_gave() {
    for (board, knights, longest) in [
        ("3x4", 2, 20),
        ("3x4", 3, 26),
        ("4x4", 2, 20),
        ("4x4 --squares 8", 2, 40),
        ("4x4 --squares 9", 2, 48),
        ("4x4 --squares 10", 2, 56),
        ("3x4 --squares 9", 3, 52),
    ] {
        let (length, _) = listed(&format!("{board} --white {knights} --black {knights}"))[0];
        assert_eq!(length, longest, "{board}");
    }
}

/// Every start of two knights a side on 3x4, once up to the mirrors and the exchange of colours.
/// Like `design`, it keeps the greatest of the diagrams that are alike.
fn starts_on_3x4() -> Vec<String> {
    let greatest_variant = |squares: Vec<usize>| {
        let mut cells = ['.'; 12];
        for (square, symbol) in squares.into_iter().zip("WWBB".chars()) {
            cells[square] = symbol;
        }
        let rows = cells.chunks(3).map(String::from_iter).collect_vec();
        let upright = rows.join("/");
        let upside_down = rows.iter().rev().join("/");
        let half_turned = |start: &String| start.chars().rev().collect();
        let recolored =
            |start: &String| start.replace('W', "w").replace('B', "W").replace('w', "B");
        let mirrors = [half_turned(&upright), half_turned(&upside_down), upright, upside_down];
        mirrors.iter().map(recolored).chain(mirrors.clone()).max().unwrap()
    };
    (0..12).permutations(4).map(greatest_variant).unique().collect()
}

#[test]
fn a_sweep_lists_each_placement_once_with_what_solve_finds() {
    let mut in_moves = Vec::new();
    let mut unique_in_moves = Vec::new();
    let mut in_plays = Vec::new();
    for start in starts_on_3x4() {
        let mut spec = swap(&start);
        let Some(solutions) = Solutions::of(&spec) else { continue };
        in_moves.push((solutions.length, start.clone()));
        if solutions.are_unique() {
            unique_in_moves.push((solutions.length, start.clone()));
        }
        spec.rules.metric = Metric::Plays;
        in_plays.push((solved_length(&spec).unwrap(), start));
    }
    for (metric, unique, expected) in [
        (Metric::Moves, false, in_moves),
        (Metric::Moves, true, unique_in_moves),
        (Metric::Plays, false, in_plays),
    ] {
        let mut options = DesignOptions::new(2, 2);
        options.top = 10_000;
        options.metric = metric;
        options.unique = unique;
        let swept = designed("3x4", &options).puzzles;
        let swept = swept.into_iter().map(|design| (design.length, design.start)).collect_vec();
        assert_eq!(swept, expected.into_iter().sorted().rev().collect_vec(), "{metric} {unique}");
    }
}

#[test]
fn swaps_on_odd_cycles_can_take_an_odd_number_of_moves() {
    for (arguments, length) in [
        ("'../.#' --piece king --white 1", 3),
        ("3x4 --wrap both --white 1 --squares 3", 3),
        ("5x1 --wrap files --piece wazir --white 2", 5),
        ("7x1 --wrap files --piece wazir --white 1 --length 7", 7),
    ] {
        assert_eq!(listed(arguments).last().unwrap().0, length, "{arguments}");
    }
}

/// The colour of the piece on each node of a move graph.
type Cells = Vec<Option<Color>>;

/// The positions that one move, or one play, leads to.
fn successors(graph: &MoveGraph, position: &Cells, metric: Metric) -> Vec<Cells> {
    let empty_neighbours = |node: &usize| {
        let neighbours = graph.neighbors(NodeIndex::new(*node)).map(NodeIndex::index);
        neighbours.filter(|&to| position[to].is_none()).collect_vec()
    };
    let mut successors = Vec::new();
    for from in position.iter().positions(Option::is_some) {
        let landings = match metric {
            Metric::Moves => empty_neighbours(&from),
            _ => pathfinding::prelude::bfs_reach(from, empty_neighbours).skip(1).collect(),
        };
        for to in landings {
            let mut moved = position.clone();
            moved.swap(from, to);
            successors.push(moved);
        }
    }
    successors
}

/// The length of a swap and its number of shortest solutions, by a breadth-first search that shares
/// nothing with the sweep but the move graph.
fn plain_swap(graph: &MoveGraph, start: &Cells, metric: Metric) -> Option<(usize, usize)> {
    let other = |color| if color == Color::White { Color::Black } else { Color::White };
    let goal: Cells = start.iter().map(|cell| cell.map(other)).collect();
    let mut seen = HashSet::from([start.clone()]);
    let mut layer = HashMap::from([(start.clone(), 1_usize)]);
    let mut depth = 0;
    while !layer.is_empty() && !layer.contains_key(&goal) {
        let mut next = HashMap::<Cells, usize>::new();
        for (position, ways) in layer {
            for moved in successors(graph, &position, metric) {
                if !seen.contains(&moved) {
                    let total = next.entry(moved).or_default();
                    *total = total.saturating_add(ways);
                }
            }
        }
        seen.extend(next.keys().cloned());
        layer = next;
        depth += 1;
    }
    layer.get(&goal).map(|&ways| (depth, ways))
}

#[test]
fn the_sweep_agrees_with_plain_search_for_any_leaper_and_wrap() {
    let pieces = ["king", "wazir", "ferz", "knight", "0,1+0,2", "1,2+0,1", "1,1+0,2", "0,2"];
    let mut rng = fastrand::Rng::with_seed(1);
    let mut odd_lengths = 0;
    for _ in 0..150 {
        let (files, ranks) = (rng.usize(2..8), rng.usize(1..4));
        let board = random_board(&mut rng, files, ranks, 4).wrapped(random_wrap(&mut rng));
        let size = board.square_count();
        if !(3..=9).contains(&size) {
            continue;
        }
        let army = if (5..=7).contains(&size) { rng.usize(1..=2) } else { 1 };
        let mut options = DesignOptions::new(army, army);
        options.movement = rng.choice(pieces).unwrap().parse().unwrap();
        options.metric = if rng.usize(..4) == 0 { Metric::Plays } else { Metric::Moves };
        options.unique = options.metric == Metric::Moves && rng.bool();
        options.top = 10_000;
        let graph = board.move_graph(options.movement).unwrap();
        let length_if_wanted = |start: Cells| {
            let (length, ways) = plain_swap(&graph, &start, options.metric)?;
            (ways == 2 || !options.unique).then_some(length)
        };

        // Each listed puzzle has the right length.
        let designs = kgraph::design(&board, &options).unwrap().puzzles;
        for design in &designs {
            let spec = design.to_spec();
            let color = |symbol: &String| if symbol == "W" { Color::White } else { Color::Black };
            let start = board.squares().map(|square| spec.start.get(&square).map(color)).collect();
            assert_eq!(length_if_wanted(start), Some(design.length), "{}", spec.to_toml());
        }

        // No length is missing from the list.
        let starts = (0..size).permutations(2 * army).map(|nodes| {
            let mut cells = vec![None; size];
            for (piece, node) in nodes.into_iter().enumerate() {
                cells[node] = Some(if piece < army { Color::White } else { Color::Black });
            }
            cells
        });
        let lengths: BTreeSet<_> = starts.unique().filter_map(length_if_wanted).collect();
        assert_eq!(designs.iter().map(|design| design.length).collect::<BTreeSet<_>>(), lengths);
        odd_lengths += lengths.iter().filter(|&length| length % 2 == 1).count();
    }
    // Odd lengths take their own path through the sweep, so the cases must include some.
    assert!(odd_lengths > 20, "{odd_lengths}");
}

/// What becomes of a puzzle's goal when its pieces are placed elsewhere.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    FollowsPieces,
    Stays,
}

/// The puzzle `spec` with its pieces placed in every way.
fn all_placements(spec: &Spec, behaviour: Goal) -> Vec<Spec> {
    let placed_on = |squares: Vec<Square>| {
        let mut placed = spec.clone();
        placed.start = squares.iter().copied().zip(spec.start.values().cloned()).collect();
        if let Some(goal) = spec.goal.as_ref().filter(|_| behaviour == Goal::FollowsPieces) {
            let moved = |(old, new): (&Square, Square)| Some((new, goal.get(old)?.clone()));
            placed.goal = Some(spec.start.keys().zip(squares).filter_map(moved).collect());
        }
        placed
    };
    let all = spec.board.squares().permutations(spec.start.len()).map(placed_on);
    all.unique_by(|spec| (spec.start.clone(), spec.goal.clone())).collect()
}

#[test]
fn puzzles_that_cannot_be_swept_have_the_lengths_of_solving_every_placement() {
    let rooks = "pieces.R = { moves = 'rook', color = 'white' }\n\
                 pieces.r = { moves = 'rook', color = 'black' }";
    for (text, behaviour) in [
        (
            "start = 'W.#/B../.../#..'\nrules = { turns = 'alternate', first = 'black' }",
            Goal::FollowsPieces,
        ),
        ("start = 'WW#/.../.../#BB'\nrules.no_attack = true", Goal::FollowsPieces),
        // Numbered pairs change places.
        ("start = '1#2/.#./3#4/#.#'\ngoal = '3#4/.#./1#2/#.#'", Goal::FollowsPieces),
        // A pair changes places, and a third piece may end anywhere.
        ("start = '12#/3../.#./..#'\ngoal = '21#/???/?#?/??#'", Goal::FollowsPieces),
        // The third piece has to return.
        (
            "start = '12#/3../.#./..#'\ngoal = '21#/3../.#./..#'\nrules.metric = 'plays'",
            Goal::FollowsPieces,
        ),
        // One piece has a target.
        ("start = 'WB./B../.../#..'\ngoal = '???/???/???/#?W'", Goal::Stays),
        // Three pieces go round in a cycle.
        ("start = '12./.../3..'\ngoal = '23./.../1..'", Goal::Stays),
        (&format!("start = 'Rr./N#./n..'\n{rooks}"), Goal::FollowsPieces),
    ] {
        let puzzle: Puzzle = text.parse().unwrap();
        let spec = puzzle.to_spec();
        let mut options = DesignOptions::like(&puzzle);
        options.top = 10_000;
        options.limits = options.limits.timeout(AMPLE_TIME);
        let designs = kgraph::design(&spec.board, &options).unwrap();
        let found: BTreeSet<_> = designs.puzzles.iter().map(|design| design.length).collect();
        assert!(found.len() > 1 && designs.stopped.is_none(), "{text}");

        let placements = all_placements(&spec, behaviour);
        let lengths = placements.iter().filter_map(solved_length).filter(|&length| length > 0);
        assert_eq!(found, lengths.collect(), "{text}");
        for design in designs.puzzles.iter().step_by(7) {
            let written = design.to_toml("a test").parse::<Puzzle>().unwrap().to_spec();
            assert_eq!((solved_length(&written), written.rules), (Some(design.length), spec.rules));
        }
    }
}

#[test]
fn flags_pose_the_same_puzzles_as_files() {
    let lengths = |arguments: &str, input: &str| {
        let run = kgraph(&format!("design {arguments} --top 10000 {AMPLE_TIMEOUT} --json"), input);
        puzzles_in(&run.json()).into_iter().map(|(length, _)| length).collect_vec()
    };
    for (flags, file) in [
        (
            "--white 2 --turns --first white",
            "start = 'WW#/BB./.../#.#'\nrules = { turns = 'alternate', first = 'white' }",
        ),
        ("--white 2 --labelled", "start = '12#/34./.../#.#'\ngoal = '34#/12./.../#.#'"),
        ("--hero b1 --black 2", "start = 'WB#/B../.../#.#'\ngoal = '??#/???/???/#W#'"),
    ] {
        let by_flags = lengths(&format!("..#/.../.../#.# {flags}"), "");
        assert!(by_flags.len() > 10, "{flags}");
        assert_eq!(by_flags, lengths("-", file), "{flags}");
    }
}

#[test]
fn armies_from_flags_keep_the_rules_of_a_bare_board_but_not_those_of_a_puzzle() {
    let board = "board.size = '3x3'\nrules.metric = 'plays'";
    let from_board = kgraph("design - --white 2 --json", board);
    assert!(from_board.json()["metric"] == "plays" && from_board.err.is_empty());
    let from_puzzle =
        kgraph("design - --white 2 --json", format!("start = 'W../.../..B'\n{board}"));
    assert!(from_puzzle.json()["metric"] == "moves" && from_puzzle.err.contains("the rules"));
}

#[test]
fn a_rule_from_a_flag_keeps_a_fixed_piece_as_the_same_rule_in_the_file_does() {
    // Without the rule, `X` would only be a wall, and would become a hole.
    let file = "start = 'WX./.../.../..B'\ngoal = 'B??/???/???/??W'\n\
                pieces.X = { moves = 'none', color = 'white' }\n";
    let by_flag = kgraph("design - --no-attack --json", file).json();
    let by_file = kgraph("design - --json", format!("{file}rules.no_attack = true")).json();
    assert_eq!(by_flag, by_file);
    assert!(by_flag["puzzles"][0]["start"].as_str().unwrap().contains('X'));
}

#[test]
fn filters_on_solutions_and_shards_agree_with_counting_each_puzzle() {
    let board = swap("W.#/.../..B/#.#").board;
    let puzzles = |options: &DesignOptions| kgraph::design(&board, options).unwrap().puzzles;
    let starts = |puzzles: Vec<Design>| puzzles.into_iter().map(|design| design.start).sorted();
    // The first is swept, and the second is solved one by one.
    for turns in [Turns::Any, Turns::Alternate] {
        let mut unfiltered = DesignOptions::new(2, 2);
        unfiltered.turns = turns;
        unfiltered.top = 10_000;
        unfiltered.lengths = 6..=14;
        let counted = |design: Design| (Solutions::of(&design.to_spec()).unwrap(), design.start);
        let all = puzzles(&unfiltered).into_iter().map(counted).collect_vec();
        let lengths = all.iter().map(|(solutions, _)| solutions.length);
        assert_eq!(lengths.minmax().into_option(), Some((6, 14)));
        let expected = |is_wanted: fn(&Solutions) -> bool| {
            let wanted = all.iter().filter(|(solutions, _)| is_wanted(solutions));
            wanted.map(|(_, start)| start.clone()).sorted().collect_vec()
        };

        let of_all_shards = (1..=3).flat_map(|shard| {
            let mut options = unfiltered.clone();
            options.shard = (shard, 3);
            puzzles(&options)
        });
        assert_eq!(starts(of_all_shards.collect()).collect_vec(), expected(|_| true));

        let mut options = unfiltered.clone();
        options.distinct = Some(2..=3);
        let has_two_or_three = |solutions: &Solutions| (2..=3).contains(&solutions.distinct);
        assert!(!expected(has_two_or_three).is_empty());
        assert_eq!(starts(puzzles(&options)).collect_vec(), expected(has_two_or_three));

        let mut options = unfiltered;
        options.unique = true;
        assert_eq!(starts(puzzles(&options)).collect_vec(), expected(Solutions::are_unique));
    }
}

#[test]
fn a_list_that_does_not_fit_in_memory_keeps_the_hardest_and_says_so() {
    // With one thread, the search itself needs the same memory on every machine.
    let arguments = "3x4 --white 2 --squares 7 --top 100000 --threads 1";
    let cramped = format!("{arguments} --max-memory 256K");
    let all = listed(arguments);
    let kept = listed(&cramped);
    assert!((100..all.len()).contains(&kept.len()), "{} of {}", kept.len(), all.len());
    assert!(all.starts_with(&kept));
    let as_text = kgraph(&format!("design {cramped}"), "");
    assert!(as_text.code == 3 && as_text.out.contains("raise --max-memory"));
}

#[test]
fn chosen_boards_have_true_lengths_and_shards_add_up() {
    for arguments in [
        // Shards take whole move graphs here, and shares of the one graph in the next case.
        "4x4 --squares 9 --white 2 --black 2 --top 40",
        "4x4 --white 2 --black 2 --top 9 --length 12",
        "4x4 --squares 9 --white 3 --black 3 --unique",
    ] {
        let whole = listed(arguments);
        assert!(!whole.is_empty(), "{arguments}");
        for (length, start) in &whole {
            let solutions = Solutions::of(&swap(start)).unwrap();
            assert_eq!(solutions.length, *length, "{start}");
            assert!(solutions.are_unique() || !arguments.contains("--unique"), "{start}");
        }
        let shards = (1..=3).flat_map(|shard| listed(&format!("{arguments} --shard {shard}/3")));
        assert_eq!(shards.sorted().rev().take(whole.len()).collect_vec(), whole, "{arguments}");
    }
}

#[test]
fn a_board_with_too_many_placements_is_searched_locally_and_gives_true_lengths() {
    let has_done_enough = Arc::new(AtomicBool::new(false));
    let limits =
        Limits::default().threads(1).timeout(AMPLE_TIME).interrupt(has_done_enough.clone());
    let mut options = DesignOptions::new(3, 3);
    options.limits = limits.on_progress(move |progress| {
        assert_eq!(progress.activity, "trying random placements");
        has_done_enough.store(progress.visited >= 20, Relaxed);
    });
    let designs = designed("6x6", &options);
    assert_eq!((designs.puzzles.len(), designs.stopped), (5, Some(Stop::Interrupt)));
    assert_eq!(serde_json::to_value(&designs).unwrap()["exhaustive"], false);
    for design in &designs.puzzles {
        assert_eq!(solved_length(&design.to_spec()), Some(design.length), "{}", design.start);
    }
}

#[test]
fn the_written_file_expects_the_length_that_solve_finds() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("found.toml").display().to_string();
    let made = kgraph(&format!("design 3x4 --white 2 --black 2 --metric plays -o '{file}'"), "");
    assert_eq!(made.code, 0);
    let solved = kgraph(&format!("solve '{file}' --json"), "");
    assert!(solved.err.is_empty() && solved.json()["metric"] == "plays");
    let expectation = format!("length = {}", solved.json()["length"]);
    assert!(std::fs::read_to_string(file).unwrap().contains(&expectation));
}

#[test]
fn options_that_make_no_puzzle_are_refused() {
    for (arguments, words) in [
        ("3x4 --white 2 --black 3", "equal armies"),
        ("3x4 --white 6 --black 6", "do not fit"),
        ("3x4 --white 2 --levels 0", "1 to 1,000"),
        ("3x4 --white 2 --length 9..3", "smaller one first"),
        ("3x4 --white 2 --length 3-9", "10..30"),
        ("3x4 --white 2 --squares 8..", "both ends"),
        ("3x4 --white 2 --contiguous", "--squares"),
        ("3x4 --white 2 --first black", "--turns"),
        ("3x4 --white 2 --metric plays --distinct 1", "--distinct"),
        ("3x4 --hero h8", "h8"),
        ("3x4", "--white 2"),
    ] {
        let refused = kgraph(&format!("design {arguments}"), "");
        assert!(refused.code == 2 && refused.err.contains(words), "{arguments}: {}", refused.err);
    }
}
