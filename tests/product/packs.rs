//! `design` under other rules, and packs of levels, against solving every candidate.

use std::collections::BTreeSet;

use itertools::Itertools;
use kgraph::petgraph::algo::{dijkstra, is_isomorphic_matching};
use kgraph::petgraph::graph::UnGraph;
use kgraph::{
    Design, DesignGoal, DesignOptions, Designs, Outcome, Puzzle, SolveOptions, Spec, Square, Turns,
};

use crate::{command, kgraph, run};

fn counted(spec: &Spec) -> Option<(usize, usize, usize)> {
    let mut options = SolveOptions::default();
    options.count = spec.rules.metric == kgraph::Metric::Moves;
    options.distinct = options.count;
    options.limits = options.limits.threads(1);
    let answer = kgraph::answer(&Puzzle::new(spec).ok()?, &options).unwrap();
    let Outcome::Optimal { solution, count, .. } = answer.outcome else { return None };
    let small = |count: Option<kgraph::BigUint>| {
        count.and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX)
    };
    Some((solution.length(), small(count.map(Result::unwrap)), small(answer.distinct)))
}

fn length(spec: &Spec) -> Option<usize> {
    let mut options = SolveOptions::default();
    options.limits = options.limits.threads(1);
    let outcome = kgraph::solve(&Puzzle::new(spec).ok()?, &options).unwrap();
    outcome.solution().map(kgraph::Solution::length)
}

fn designed(board: &str, options: &DesignOptions) -> Designs {
    kgraph::design(&board.parse().unwrap(), options).unwrap()
}

/// Every way to move the pieces of `spec` about. If the goal `follows`, it moves with them.
fn placements(spec: &Spec, follows: bool) -> Vec<Spec> {
    let moved = |squares: Vec<Square>| {
        let mut next = spec.clone();
        next.start = squares.iter().copied().zip(spec.start.values().cloned()).collect();
        if let Some(goal) = spec.goal.as_ref().filter(|_| follows) {
            let wants = spec.start.keys().map(|square| goal.get(square).cloned());
            next.goal = Some(
                squares.into_iter().zip(wants).filter_map(|(at, want)| Some((at, want?))).collect(),
            );
        }
        next
    };
    let all = spec.board.squares().permutations(spec.start.len()).map(moved);
    all.unique_by(|spec| (spec.start.clone(), spec.goal.clone())).collect()
}

#[test]
fn each_sort_of_puzzle_has_the_lengths_of_solving_every_placement() {
    for (text, follows) in [
        ("start = 'W.#/B../.../#..'\nrules = { turns = 'alternate', first = 'black' }", true),
        ("start = 'WW./.../.../BB.'\nrules.no_attack = true", true),
        ("start = '12./.../.../34#'\ngoal = '34./.../.../12#'", true),
        ("start = '12./3../.../..#'\ngoal = '21?/???/???/??#'", true),
        ("start = '12./3../.../..#'\ngoal = '21./3../.../..#'\nrules.metric = 'plays'", true),
        ("start = 'WB./B../.../...'\ngoal = '???/???/???/??W'", false),
        ("start = '12./.../3..'\ngoal = '23./.../1..'", false),
        (
            "start = 'Rr./N#./n..'\npieces.R = { moves = 'rook', color = 'white' }\n\
          pieces.r = { moves = 'rook', color = 'black' }",
            true,
        ),
    ] {
        let spec = text.parse::<Puzzle>().unwrap().to_spec();
        let lengths = placements(&spec, follows).iter().filter_map(length).collect::<BTreeSet<_>>();
        let mut options = DesignOptions::like(&text.parse().unwrap());
        options.top = 10_000;
        options.limits = options.limits.timeout(std::time::Duration::from_hours(1));
        let designs = kgraph::design(&spec.board, &options).unwrap();
        let found = designs.puzzles.iter().map(|design| design.length).collect::<BTreeSet<_>>();
        assert!(found.len() > 1 && designs.stopped.is_none(), "{text}");
        assert_eq!(found, &lengths - &[0].into(), "{text}");
        for design in designs.puzzles.iter().step_by(7) {
            let written = design.to_toml("a test").parse::<Puzzle>().unwrap().to_spec();
            assert_eq!((length(&written), written.rules), (Some(design.length), spec.rules));
        }
    }
}

#[test]
fn flags_pose_the_same_puzzles_as_files() {
    for (flags, file) in [
        (
            "--white 2 --turns --first white",
            "start = 'WW./BB./.../#..'\nrules = { turns = 'alternate', first = 'white' }",
        ),
        ("--white 2 --labelled", "start = '12./34./.../#..'\ngoal = '34./12./.../#..'"),
        ("--hero c1 --black 2", "start = 'WB./B../.../#..'\ngoal = '???/???/???/#?W'"),
    ] {
        let lengths = |arguments: &str, input: &str| {
            let found =
                kgraph(&format!("design {arguments} --top 10000 --timeout 3600 --json"), input)
                    .json();
            found["puzzles"]
                .as_array()
                .unwrap()
                .iter()
                .map(|puzzle| puzzle["length"].clone())
                .collect_vec()
        };
        let by_flags = lengths(&format!(".../.../.../#.. {flags}"), "");
        assert!(by_flags.len() > 10 && by_flags == lengths("-", file), "{flags}");
    }
    let rules = "board.size = '3x3'\nrules.metric = 'plays'";
    let from_board = kgraph("design - --white 2 --json", rules);
    assert!(from_board.json()["metric"] == "plays" && from_board.err.is_empty());
    let from_puzzle =
        kgraph("design - --white 2 --json", format!("start = 'W../.../..B'\n{rules}"));
    assert!(from_puzzle.json()["metric"] == "moves" && from_puzzle.err.contains("`[rules]`"));
}

#[test]
fn filters_on_solutions_and_shards_agree_with_counting_each() {
    for turns in [Turns::Any, Turns::Alternate] {
        let mut options = DesignOptions::new(2, 2);
        options.turns = turns;
        options.top = 10_000;
        options.lengths = 6..=14;
        let starts = |options: &DesignOptions| {
            designed("3x4", options)
                .puzzles
                .into_iter()
                .map(|design| design.start)
                .sorted()
                .collect_vec()
        };
        let all = designed("3x4", &options).puzzles;
        let all = all
            .iter()
            .map(|design| (&design.start, counted(&design.to_spec()).unwrap()))
            .collect_vec();
        assert_eq!(all.iter().map(|(_, counts)| counts.0).minmax().into_option(), Some((6, 14)));
        let with = |test: &dyn Fn(usize, usize) -> bool| {
            let kept = all.iter().filter(|(_, (_, count, distinct))| test(*count, *distinct));
            kept.map(|(start, _)| (*start).clone()).sorted().collect_vec()
        };
        let parts = (1..=3).flat_map(|shard| {
            options.shard = (shard, 3);
            starts(&options)
        });
        assert_eq!(parts.sorted().collect_vec(), with(&|_, _| true));
        options.shard = (1, 1);
        options.distinct = Some(2..=3);
        assert!(!starts(&options).is_empty());
        assert_eq!(starts(&options), with(&|_, distinct| (2..=3).contains(&distinct)));
        options.distinct = None;
        options.unique = true;
        assert_eq!(starts(&options), with(&|count, _| count == 2));
    }
}

/// The move graph with what stands on each square.
fn placed(spec: &Spec, exchanged: bool) -> UnGraph<Option<bool>, ()> {
    let graph = spec.board.move_graph(kgraph::Movement::KNIGHT).unwrap();
    graph.map(
        |_, square| spec.start.get(square).map(|symbol| (symbol == "W") != exchanged),
        |_, ()| (),
    )
}

fn assignment_bound(spec: &Spec) -> usize {
    let graph = placed(spec, false);
    let army =
        |is_white| graph.node_indices().filter(|&node| graph[node] == Some(is_white)).collect_vec();
    let cost = |targets: Vec<_>| -> usize {
        army(true)
            .into_iter()
            .zip(targets)
            .map(|(from, to)| dijkstra(&graph, from, None, |_| 1)[&to])
            .sum()
    };
    2 * army(false).into_iter().permutations(army(false).len()).map(cost).min().unwrap()
}

fn spare_squares(design: &Design) -> Vec<Square> {
    let spec = design.to_spec();
    let is_spare = |square: &Square| {
        let mut smaller = spec.clone();
        smaller.board = spec.board.without([*square]);
        if let Some(goal) = &mut smaller.goal {
            goal.retain(|at, want| at != square || want.is_some());
        }
        length(&smaller) == Some(design.length)
    };
    spec.board.squares().filter(is_spare).collect()
}

#[test]
fn levels_rise_differ_in_earnest_and_need_their_squares() {
    let mut options = DesignOptions::new(2, 2);
    options.squares = Some(8);
    options.most_squares = Some(10);
    options.levels = Some(20);
    options.limits = options.limits.timeout(std::time::Duration::from_hours(1));
    let pack = designed("4x4", &options);
    let levels =
        pack.puzzles.iter().map(|design| (design, design.level.clone().unwrap())).collect_vec();
    assert!(levels.iter().map(|(_, level)| level.number).eq(1..=20));
    assert!(levels.is_sorted_by_key(|(design, level)| (design.length, level.away)));
    assert!(levels[0].0.length <= 12 && levels[19].0.length == 56);
    for (design, level) in &levels {
        let spec = design.to_spec();
        assert_eq!(length(&spec), Some(design.length));
        assert_eq!(2 * level.away, design.length - assignment_bound(&spec));
        assert!(level.spare_squares.is_empty() && spare_squares(design).is_empty());
    }
    assert!(levels.iter().filter(|(_, level)| level.contiguous).count() >= 15);
    options.limits = options.limits.threads(1);
    assert_eq!(designed("4x4", &options), pack);
}

#[test]
fn a_pack_has_each_graph_and_placement_just_once() {
    let mut options = DesignOptions::new(2, 2);
    options.squares = Some(8);
    options.lengths = 26..=40;
    options.top = 100_000;
    let mut classes: Vec<Spec> = Vec::new();
    for spec in designed("4x4", &options).puzzles.iter().map(Design::to_spec) {
        let is_like = |(known, exchanged): (&Spec, bool)| {
            known.expect == spec.expect
                && is_isomorphic_matching(
                    &placed(known, exchanged),
                    &placed(&spec, false),
                    |a, b| a == b,
                    |(), ()| true,
                )
        };
        if !classes.iter().cartesian_product([false, true]).any(is_like) {
            classes.push(spec);
        }
    }
    options.levels = Some(1000);
    let pack = designed("4x4", &options);
    assert!(classes.len() > 10);
    assert_eq!((pack.puzzles.len(), pack.stopped), (classes.len(), None));
    for design in &pack.puzzles {
        assert_eq!(design.level.as_ref().unwrap().spare_squares, spare_squares(design));
    }
}

#[test]
fn colours_that_no_rule_heeds_make_no_new_level() {
    let count = |white, black, turns| {
        let mut options = DesignOptions::new(white, black);
        options.goal = DesignGoal::Hero(None);
        options.turns = turns;
        options.levels = Some(1000);
        designed("3x3", &options).puzzles.len()
    };
    assert_eq!(count(1, 1, Turns::Any), count(2, 0, Turns::Any));
    assert!(count(1, 1, Turns::Alternate) > count(2, 0, Turns::Alternate));
}

#[test]
fn a_local_search_makes_true_levels_for_a_hero() {
    let mut options = DesignOptions::new(1, 2);
    options.goal = DesignGoal::Hero(Some("e5".parse().unwrap()));
    options.squares = Some(10);
    options.contiguous = true;
    options.levels = Some(6);
    options.limits = options.limits.timeout(std::time::Duration::from_secs(4));
    let pack = designed("6x6", &options);
    assert!(!pack.puzzles.is_empty() && pack.stopped.is_some());
    for design in &pack.puzzles {
        let (spec, level) = (design.to_spec(), design.level.as_ref().unwrap());
        assert_eq!((length(&spec), spec.board.square_count()), (Some(design.length), 10));
        assert_eq!(spec.description.as_deref(), Some("Bring H to e5."));
        assert_eq!(level.spare_squares, spare_squares(design));
        let steps = spec.board.move_graph("wazir".parse().unwrap()).unwrap();
        assert_eq!(kgraph::petgraph::algo::connected_components(&steps), 1);

        let without = |square: &Square| {
            let mut fewer = spec.clone();
            fewer.start.remove(square);
            fewer
        };
        let spare =
            spec.start.keys().filter(|square| length(&without(square)) == Some(design.length));
        assert_eq!(level.spare_pieces.iter().sorted().collect_vec(), spare.sorted().collect_vec());
        let mut alone = spec.clone();
        alone.start.retain(|_, symbol| symbol == "H");
        assert_eq!(level.away, (design.length - length(&alone).unwrap()) / 2);
    }
}

#[test]
fn a_pack_is_written_checked_and_printed() {
    let folder = tempfile::tempdir().unwrap();
    let kgraph = |arguments: &str| run(command(arguments).current_dir(folder.path()), "");
    let design = "design 3x4 --white 2 --squares 9 --length 10..30 --distinct ..4";
    let made = kgraph(&format!("{design} --levels 10 -o new/pack/ --json"));
    assert_eq!((made.code, made.err.as_str()), (0, ""));
    let checked = kgraph("check new/pack --json").json();
    assert_eq!(checked["counts"]["agrees"], 10);
    for (level, file) in
        made.json()["puzzles"].as_array().unwrap().iter().zip(checked["files"].as_array().unwrap())
    {
        assert_eq!(level["length"], file["length"]);
        let counted = kgraph(&format!("solve {} --count --json", file["file"])).json();
        assert!(
            counted["distinct"] == level["distinct"]
                && "1234".contains(level["distinct"].as_str().unwrap())
        );
    }
    assert_eq!(kgraph("render new/pack -o pack.pdf").code, 0);
    assert!(std::fs::read(folder.path().join("pack.pdf")).unwrap().starts_with(b"%PDF"));
    assert!(kgraph(&format!("{design} --levels 3 -o new/pack")).err.contains("level_04.toml"));

    assert_eq!(kgraph("design 3x3 --white 1 --levels 50").code, 1);
    for (arguments, words) in [
        ("3x4 --white 2 --levels 3 -o one.toml", "name a folder"),
        ("3x4 --white 2 --levels 3 -o pack.pdf/", "not a folder"),
        ("3x4 --white 2 --levels 0", "1 to 1,000"),
        ("3x4 --white 2 --length 9..3", "smaller one first"),
        ("3x4 --white 2 --length 3-9", "10..30"),
        ("3x4 --white 2 --squares 8..", "both ends"),
        ("3x4 --white 2 --contiguous", "--squares"),
        ("3x4 --white 2 --first black", "--turns"),
        ("3x4 --white 2 --metric plays --distinct 1", "--distinct"),
        ("3x4 --hero h8", "h8"),
        ("3x4", "--white 2"),
        ("new/pack/level_01.toml --levels 2 -o new/pack/", "is an input"),
    ] {
        let refused = kgraph(&format!("design {arguments}"));
        assert!(refused.code == 2 && refused.err.contains(words), "{arguments}: {}", refused.err);
    }
}

#[test]
fn files_with_other_content_are_moved_aside_before_they_are_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let kgraph = |arguments: &str| run(command(arguments).current_dir(folder.path()), "");
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let pack = "design 3x4 --white 2 --levels 3 -o pack/ --json";
    let single = "design 3x4 --white 2 -o hardest.toml --json";
    for (arguments, file, copies) in [
        (pack, "pack/level_02.toml", ["pack/replaced_1", "pack/replaced_2"]),
        (single, "hardest.toml", ["hardest.toml.1.bak", "hardest.toml.2.bak"]),
    ] {
        assert_eq!((kgraph(arguments).err, kgraph(arguments).err), (String::new(), String::new()));
        let made = read(file);
        for copy in copies {
            let edited = format!("{made}# edited before {copy}\n");
            std::fs::write(folder.path().join(file), &edited).unwrap();
            let again = kgraph(arguments);
            let name = copy.rsplit('/').next().unwrap();
            assert!(
                again.err.contains(name) && again.json()["warnings"].to_string().contains(name)
            );
            let copy =
                if arguments == pack { format!("{copy}/level_02.toml") } else { copy.into() };
            assert_eq!((read(file), read(&copy)), (made.clone(), edited));
        }
    }
    assert_eq!(std::fs::read_dir(folder.path().join("pack/replaced_1")).unwrap().count(), 1);
    assert_eq!(kgraph("check pack --json").json()["counts"]["agrees"], 3);
}

#[test]
fn a_source_makes_its_level_again_or_says_that_it_may_not() {
    let folder = tempfile::tempdir().unwrap();
    let kgraph = |arguments: &str| run(command(arguments).current_dir(folder.path()), "");
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let source = |text: &str| text.parse::<Puzzle>().unwrap().setup().source().unwrap().to_owned();
    kgraph("design 3x4 --white 2 --top 7 --timeout 3600 -o first/");
    let seventh = read("first/puzzle_07.toml");
    kgraph(&format!("{} -o second/", source(&seventh).strip_prefix("kgraph ").unwrap()));
    assert_eq!(read("second/puzzle_07.toml"), seventh);

    let cut = kgraph("design 8x8 --white 1 --squares 12 --levels 1 --timeout 3 -o cut/");
    assert!(cut.out.contains("cut short"), "{}", cut.out);
    assert!(source(&read("cut/level_01.toml")).contains("may not find it"));
}
