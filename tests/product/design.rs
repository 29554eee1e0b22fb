use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;
use kgraph::petgraph::graph::NodeIndex;
use kgraph::{DesignOptions, Metric, MoveGraph, Outcome, SolveOptions, design, solve};

use crate::{kgraph, random_board, random_wrap};

fn found(arguments: &str) -> Vec<(u64, String)> {
    let answer = kgraph(&format!("design {arguments} --json"), "").json();
    assert_eq!(answer["exhaustive"], true);
    answer["puzzles"]
        .as_array()
        .unwrap()
        .iter()
        .map(|puzzle| {
            (puzzle["length"].as_u64().unwrap(), puzzle["start"].as_str().unwrap().to_owned())
        })
        .collect()
}

/// The length, and whether there are just two solutions: one and its reverse.
fn solved(start: &str, metric: Metric) -> Option<(usize, bool)> {
    let mut options = SolveOptions::default();
    options.count = metric == Metric::Moves;
    match solve(&format!("start = '{start}'\nrules.metric = '{metric}'").parse().unwrap(), &options)
        .unwrap()
    {
        Outcome::Optimal { solution, count, .. } => {
            Some((solution.length(), count == Some(Ok(2_u8.into()))))
        }
        _ => None,
    }
}

#[test]
fn maxima_match_brute_force() {
    for (board, knights, longest) in [
        ("3x4", 2, 20),
        ("3x4", 3, 26),
        ("4x4", 2, 20),
        ("4x4 --squares 8", 2, 40),
        ("4x4 --squares 9", 2, 48),
        ("4x4 --squares 10", 2, 56),
        ("3x4 --squares 9", 3, 52),
    ] {
        assert_eq!(
            found(&format!("{board} --white {knights} --black {knights}"))[0].0,
            longest,
            "{board}"
        );
    }
}

#[test]
fn a_sweep_lists_each_placement_once_with_what_solve_finds() {
    let placements = (0..12)
        .combinations(2)
        .cartesian_product((0..12).combinations(2))
        .filter(|(white, black)| white.iter().all(|square| !black.contains(square)));
    let first_of_family = |(white, black): (Vec<usize>, Vec<usize>)| {
        let draw = |((flip_files, flip_ranks), symbols): ((bool, bool), [char; 2])| {
            let cell = |index: usize| {
                if white.contains(&index) {
                    symbols[0]
                } else if black.contains(&index) {
                    symbols[1]
                } else {
                    '.'
                }
            };
            (0..4)
                .map(|rank| {
                    (0..3)
                        .map(|file| {
                            cell(
                                3 * if flip_ranks { 3 - rank } else { rank }
                                    + if flip_files { 2 - file } else { file },
                            )
                        })
                        .join("")
                })
                .join("/")
        };
        [false, true]
            .into_iter()
            .cartesian_product([false, true])
            .cartesian_product([['W', 'B'], ['B', 'W']])
            .map(draw)
            .max()
            .unwrap()
    };
    let starts = placements.map(first_of_family).unique().collect_vec();
    for (metric, unique) in [(Metric::Moves, false), (Metric::Moves, true), (Metric::Plays, false)]
    {
        let mut options = DesignOptions::new(2, 2);
        (options.top, options.metric, options.unique) = (10_000, metric, unique);
        let swept = design(&"3x4".parse().unwrap(), &options)
            .unwrap()
            .puzzles
            .into_iter()
            .map(|design| (design.length, design.start))
            .collect_vec();
        let wanted = |start: &String| {
            solved(start, metric)
                .filter(|&(_, is_unique)| is_unique || !unique)
                .map(|(length, _)| (length, start.clone()))
        };
        assert_eq!(
            swept,
            starts.iter().filter_map(wanted).sorted().rev().collect_vec(),
            "{metric} {unique}"
        );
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
        assert_eq!(found(arguments).last().unwrap().0, length, "{arguments}");
    }
}

/// The length of a swap and its number of shortest solutions, by a search that shares nothing with
/// the sweep but the move graph.
fn plain_swap(graph: &MoveGraph, start: &[u8], metric: Metric) -> Option<(usize, usize)> {
    let goal = start.iter().map(|cell| [0, 2, 1][usize::from(*cell)]).collect_vec();
    let mut seen = HashSet::from([start.to_vec()]);
    let mut layer = HashMap::from([(start.to_vec(), 1_usize)]);
    for depth in 0.. {
        if layer.is_empty() || layer.contains_key(&goal) {
            return layer.get(&goal).map(|&ways| (depth, ways));
        }
        let mut next = HashMap::<Vec<u8>, usize>::new();
        for (position, ways) in layer {
            let free = |node: &usize| {
                let neighbours = graph.neighbors(NodeIndex::new(*node)).map(NodeIndex::index);
                neighbours.filter(|&to| position[to] == 0).collect_vec()
            };
            for from in position.iter().positions(|&cell| cell != 0) {
                let landings = match metric {
                    Metric::Moves => free(&from),
                    _ => pathfinding::prelude::bfs_reach(from, free).skip(1).collect(),
                };
                for to in landings {
                    let mut moved = position.clone();
                    moved.swap(from, to);
                    if !seen.contains(&moved) {
                        let total = next.entry(moved).or_default();
                        *total = total.saturating_add(ways);
                    }
                }
            }
        }
        seen.extend(next.keys().cloned());
        layer = next;
    }
    None
}

#[test]
fn the_sweep_agrees_with_plain_search_for_any_leaper_and_wrap() {
    let pieces = ["king", "wazir", "ferz", "knight", "0,1+0,2", "1,2+0,1", "1,1+0,2", "0,2"];
    let mut rng = fastrand::Rng::with_seed(1);
    let mut odd_lengths = 0;
    for _ in 0..150 {
        let (files, ranks) = (rng.usize(2..8), rng.usize(1..4));
        let board = random_board(&mut rng, files, ranks, 4).wrapped(random_wrap(&mut rng));
        let squares = board.squares().collect_vec();
        if !(3..=9).contains(&squares.len()) {
            continue;
        }
        let army = if (5..=7).contains(&squares.len()) { rng.usize(1..=2) } else { 1 };
        let mut options = DesignOptions::new(army, army);
        options.movement = rng.choice(pieces).unwrap().parse().unwrap();
        options.metric = if rng.usize(..4) == 0 { Metric::Plays } else { Metric::Moves };
        options.unique = options.metric == Metric::Moves && rng.bool();
        options.top = 10_000;
        let graph = board.move_graph(options.movement).unwrap();
        let wanted_length = |start: &[u8]| {
            let (length, ways) = plain_swap(&graph, start, options.metric)?;
            (ways == 2 || !options.unique).then_some(length)
        };
        let placements = (0..squares.len()).permutations(2 * army).map(|places| {
            let colour = |node| places.iter().position(|&place| place == node).map(|at| at < army);
            (0..squares.len())
                .map(|node| colour(node).map_or(0, |white| 2 - u8::from(white)))
                .collect_vec()
        });
        let lengths: BTreeSet<_> =
            placements.unique().filter_map(|at| wanted_length(&at)).collect();

        let designs = design(&board, &options).unwrap().puzzles;
        for design in &designs {
            let spec = design.to_spec();
            let cell =
                |square| spec.start.get(square).map_or(0, |symbol| 1 + u8::from(symbol == "B"));
            let start = squares.iter().map(cell).collect_vec();
            assert_eq!(wanted_length(&start), Some(design.length), "{}", spec.to_toml());
        }
        assert_eq!(designs.iter().map(|design| design.length).collect::<BTreeSet<_>>(), lengths);
        odd_lengths += lengths.iter().filter(|&length| length % 2 == 1).count();
    }
    assert!(odd_lengths > 20, "{odd_lengths}");
}

#[test]
fn a_rule_from_a_flag_keeps_a_fixed_piece_as_the_same_rule_in_the_file_does() {
    let file = "start = 'WX./.../.../..B'\ngoal = 'B??/???/???/??W'\n\
                pieces.X = { moves = 'none', color = 'white' }\n";
    let by_flag = kgraph("design - --no-attack --json", file).json();
    let by_file = kgraph("design - --json", format!("{file}rules.no_attack = true")).json();
    assert_eq!(by_flag, by_file);
    assert!(by_flag["puzzles"][0]["start"].as_str().unwrap().contains('X'));
}

#[test]
fn a_list_that_does_not_fit_in_memory_keeps_the_hardest_and_says_so() {
    let arguments = "4x4 --white 2 --squares 8 --top 100000";
    let all = found(arguments);
    let kept = found(&format!("{arguments} --max-memory 2M"));
    assert!((1000..all.len()).contains(&kept.len()) && all.starts_with(&kept));
    let cut = kgraph(&format!("design {arguments} --max-memory 2M"), "");
    assert!(cut.code == 3 && cut.out.contains("raise --max-memory"));
}

#[test]
fn chosen_boards_have_true_lengths_and_shards_add_up() {
    for arguments in [
        "4x4 --squares 9 --white 2 --black 2 --top 40",
        "4x4 --white 2 --black 2 --top 9 --length 12",
        "4x4 --squares 11 --white 3 --black 3 --unique",
    ] {
        let whole = found(arguments);
        assert!(
            !whole.is_empty()
                && whole.iter().all(|(length, start)| solved(start, Metric::Moves)
                    .is_some_and(|(solved, is_unique)| solved as u64 == *length
                        && (is_unique || !arguments.contains("unique"))))
        );
        let parts = (1..=3).flat_map(|shard| found(&format!("{arguments} --shard {shard}/3")));
        assert_eq!(parts.sorted().rev().take(whole.len()).collect_vec(), whole, "{arguments}");
    }
}

#[test]
fn a_local_search_reports_true_lengths() {
    for arguments in ["5x5 --white 3 --black 3", "8x8 --squares 11 --white 2 --black 2"] {
        let answer = kgraph(&format!("design {arguments} --timeout 2 --json"), "").json();
        let best = &answer["puzzles"][0];
        assert_eq!(
            (
                &answer["exhaustive"],
                solved(best["start"].as_str().unwrap(), Metric::Moves)
                    .map(|(length, _)| length as u64)
            ),
            (&false.into(), best["length"].as_u64())
        );
    }
}

#[test]
fn the_written_file_solves_as_it_expects_and_bad_armies_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("found.toml").display().to_string();
    assert_eq!(
        kgraph(&format!("design 3x4 --white 2 --black 2 --metric plays -o '{file}'"), "").code,
        0
    );
    let solved = kgraph(&format!("solve '{file}' --json"), "");
    assert!(
        solved.err.is_empty()
            && solved.json()["metric"] == "plays"
            && std::fs::read_to_string(file)
                .unwrap()
                .contains(&format!("length = {}", solved.json()["length"]))
    );
    for (armies, words) in
        [("--white 2 --black 3", "equal armies"), ("--white 6 --black 6", "do not fit")]
    {
        let refused = kgraph(&format!("design 3x4 {armies}"), "");
        assert!(refused.code == 2 && refused.err.contains(words));
    }
}
