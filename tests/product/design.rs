use itertools::Itertools;
use kgraph::{DesignOptions, Metric, Outcome, SolveOptions, design, solve};

use crate::kgraph;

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
