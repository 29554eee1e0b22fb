use itertools::Itertools;
use kgraph::petgraph::graph::NodeIndex;
use kgraph::{
    Board, MoveGraph, Movement, Square, TourOptions, TourOutcome, count_tours, find_tour,
};

use crate::{kgraph, random_board, random_wrap};

fn options(closed: bool, from: Option<Square>) -> TourOptions {
    let mut options = TourOptions::default();
    (options.closed, options.from) = (closed, from);
    options
}

/// `find_tour` checks any tour that it returns.
fn has_tour(board: &Board, closed: bool, from: Option<Square>) -> bool {
    matches!(find_tour(board, &options(closed, from)).unwrap(), TourOutcome::Found(_))
}

/// The open tours that go on from `path`, and how many of them close.
fn plain_count(graph: &MoveGraph, path: &mut Vec<NodeIndex>) -> (u32, u32) {
    let head = *path.last().unwrap();
    if path.len() == graph.node_count() {
        return (1, (path.len() > 2 && graph.contains_edge(head, path[0])).into());
    }
    let mut counts = (0, 0);
    for next in graph.neighbors(head) {
        if !path.contains(&next) {
            path.push(next);
            let more = plain_count(graph, path);
            counts = (counts.0 + more.0, counts.1 + more.1);
            path.pop();
        }
    }
    counts
}

#[test]
fn counts_match_the_oeis() {
    for (arguments, count) in [
        ("1", "1"),
        ("2", "0"),
        ("3", "0"),
        ("4", "0"),
        ("5", "1728"),
        ("6", "6637920"),
        ("6 --closed", "9862"),
    ] {
        assert_eq!(kgraph(&format!("tour {arguments} --count --json"), "").json()["tours"], count);
    }
}

#[test]
fn counts_searches_and_reasons_agree_with_plain_backtracking() {
    let (mut rng, mut with_tours) = (fastrand::Rng::with_seed(1), 0);
    for (files, ranks) in
        [(3, 4), (4, 4), (4, 5), (3, 7), (5, 4), (3, 3)].into_iter().cycle().take(240)
    {
        let board = random_board(&mut rng, files, ranks, 12);
        let graph = board.move_graph(Movement::KNIGHT).unwrap();
        let counts =
            graph.node_indices().map(|node| plain_count(&graph, &mut vec![node])).collect_vec();
        let (open, from) = (counts.iter().map(|count| count.0).sum(), rng.usize(..counts.len()));
        for (closed, first, expected) in [
            (false, None, open),
            (false, board.squares().nth(from), counts[from].0),
            (true, None, counts[0].1 / 2),
        ] {
            assert_eq!(
                count_tours(&board, &options(closed, first)).unwrap(),
                Ok(expected.into()),
                "{closed} {first:?} {board:?}"
            );
            assert_eq!(
                has_tour(&board, closed, first),
                expected > 0,
                "{closed} {first:?} {board:?}"
            );
        }
        with_tours += usize::from(open > 0);
    }
    assert!(with_tours > 40, "{with_tours}");
}

#[test]
fn rectangles_follow_schwenks_theorem() {
    for (files, ranks) in
        (1..=26).cartesian_product(1..=26).chain([(3, 1000), (1001, 4), (5, 1000), (200, 301)])
    {
        let (board, short, long) =
            (Board::rectangle(files, ranks).unwrap(), files.min(ranks), files.max(ranks));
        let closes =
            files * ranks % 2 == 0 && ![1, 2, 4].contains(&short) && !(short == 3 && long <= 8);
        let opens =
            long == 1 || short > 2 && ![(3, 3), (3, 5), (3, 6), (4, 4)].contains(&(short, long));
        assert_eq!(
            (has_tour(&board, true, None), has_tour(&board, false, None)),
            (closes, opens),
            "{files}x{ranks}"
        );
    }
}

#[test]
fn large_rectangles_have_tours_from_every_square_that_colour_allows() {
    for (files, ranks) in [(3, 27), (25, 3), (4, 19), (20, 4), (5, 19), (13, 19)] {
        let board = Board::rectangle(files, ranks).unwrap();
        for from in board.squares() {
            let allowed = match (files, ranks) {
                (4, _) => from.file % 3 == 1,
                (_, 4) => from.rank % 3 == 1,
                _ => (from.file + from.rank) % 2 == 0,
            };
            assert_eq!(has_tour(&board, false, Some(from)), allowed, "{files}x{ranks} from {from}");
        }
    }
}

#[test]
fn a_large_board_with_holes_gets_its_tour_and_an_impossible_one_its_reason() {
    let board = Board::rectangle(60, 60)
        .unwrap()
        .without((10..30).cartesian_product(20..40).map(|(file, rank)| Square::new(file, rank)));
    assert!(has_tour(&board, true, None) && has_tour(&board, false, Some(Square::new(45, 45))));
    for (arguments, words) in [
        ("7 --closed", "25 dark and 24 light"),
        ("4x100 --closed", "Schwenk"),
        ("5 --from b1", "commoner colour"),
        ("puzzles/four_knights.toml --closed", "6 dark and 4 light"),
    ] {
        let refuted = kgraph(&format!("tour {arguments} --json"), "");
        assert!(
            refuted.code == 1 && refuted.json()["tour"].is_null() && refuted.out.contains(words),
            "{}",
            refuted.out
        );
    }
    assert!(
        kgraph("tour - --closed", "board.diagram = '...#/.#../..../....'")
            .out
            .contains("dead ends")
    );
}

#[test]
fn large_boards_with_scattered_holes_have_open_tours_in_bounded_memory() {
    let mut rng = fastrand::Rng::with_seed(2);
    // Holes come in pairs of both colours, and never two in one cell of a coarse grid.
    for side in [80, 81, 200] {
        let corners = (6..side - 8).step_by(6).cartesian_product((6..side - 8).step_by(6));
        let holes = corners.flat_map(|(file, rank)| {
            let hole = Square::new(file + rng.i64(0..3), rank + rng.i64(0..4));
            [hole, Square::new(hole.file + 1, hole.rank)]
        });
        let board = side.to_string().parse::<Board>().unwrap().without(holes);
        let mut options = options(false, None);
        options.limits = kgraph::Limits::default().max_memory(64 << 20);
        assert!(matches!(find_tour(&board, &options).unwrap(), TourOutcome::Found(_)), "{side}");
    }
}

/// Every open tour that goes on from `path`.
fn plain_tours(graph: &MoveGraph, path: &mut Vec<NodeIndex>, tours: &mut Vec<Vec<NodeIndex>>) {
    if path.len() == graph.node_count() {
        tours.push(path.clone());
    }
    for next in graph.neighbors(*path.last().unwrap()) {
        if !path.contains(&next) {
            path.push(next);
            plain_tours(graph, path, tours);
            path.pop();
        }
    }
}

#[test]
fn ends_clues_and_checks_agree_with_a_list_of_all_tours_for_any_leaper_and_wrap() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut found = 0;
    for (piece, files, ranks) in [
        ("knight", 3, 4),
        ("knight", 3, 3),
        ("king", 4, 2),
        ("wazir", 4, 3),
        ("1,2+0,2", 3, 3),
        ("ferz", 3, 3),
        ("wazir", 2, 1),
    ]
    .into_iter()
    .cycle()
    .take(210)
    {
        let board = random_board(&mut rng, files, ranks, 10).wrapped(random_wrap(&mut rng));
        let graph = board.move_graph(piece.parse().unwrap()).unwrap();
        let count = graph.node_count();
        let mut tours = Vec::new();
        graph.node_indices().for_each(|node| plain_tours(&graph, &mut vec![node], &mut tours));
        for _ in 0..12 {
            // The demands are those of one tour, or of any order of the squares.
            let mut model = graph.node_indices().collect_vec();
            rng.shuffle(&mut model);
            let model = rng.choice(&tours).filter(|_| rng.usize(..4) > 0).unwrap_or(&model);
            let mut options = options(rng.bool(), rng.bool().then(|| graph[model[0]]));
            options.movement = piece.parse().unwrap();
            options.to = rng.bool().then(|| graph[model[count - 1]]);
            let inner = (1..count.saturating_sub(1)).filter(|_| rng.usize(..8) == 0);
            options.clues = inner.map(|step| (graph[model[step]], step + 1)).collect();
            let fits = |tour: &Vec<NodeIndex>| {
                (!options.closed || count > 2 && graph.contains_edge(tour[0], tour[count - 1]))
                    && options.from.is_none_or(|from| graph[tour[0]] == from)
                    && options.to.is_none_or(|to| graph[tour[count - 1]] == to)
                    && options.clues.iter().all(|&(square, step)| graph[tour[step - 1]] == square)
            };
            let numberings = tours.iter().filter(|tour| fits(tour)).count();
            let per_cycle = match (options.from, options.to) {
                _ if !options.closed || !options.clues.is_empty() => 1,
                (Some(_), Some(_)) => 1,
                (None, None) => 2 * count,
                _ => 2,
            };
            let context = format!("{options:?} {board:?}");
            assert_eq!(
                count_tours(&board, &options).unwrap(),
                Ok((numberings / per_cycle).into()),
                "{context}"
            );
            assert_eq!(
                matches!(find_tour(&board, &options).unwrap(), TourOutcome::Found(_)),
                numberings > 0,
                "{context}"
            );
            let base = rng.usize(..2);
            let numbers = model.iter().map(|&node| graph[node]).zip(base..).collect_vec();
            let check = kgraph::check_tour(&board, &numbers, &options).unwrap();
            assert_eq!(check.fault.is_none(), tours.contains(model) && fits(model), "{context}");
            found += usize::from(numberings > 0);
        }
    }
    assert!(found > 800, "{found}");
}

#[test]
fn counts_hold_with_many_shards_and_with_counts_too_large_to_pack() {
    // The closed tours of 3x2n, of 5x2n and of 6xn are A070030, A175855 and A175881 in the OEIS.
    for (size, count) in [("3x12", "176"), ("5x8", "44202"), ("6x7", "1067638")] {
        assert_eq!(
            kgraph(&format!("tour {size} --closed --count --json"), "").json()["tours"],
            count
        );
    }
    // A king's tours of a strip two wide close in 2^(n-1) ways, which outgrows any packed count.
    let count = kgraph("tour 2x200 --piece king --closed --count --json", "").json();
    assert_eq!(count["tours"], (kgraph::BigUint::from(1_u8) << 199_u8).to_string());
    assert_eq!(kgraph("tour 5 --from a1 --to e5 --count --json", "").json()["tours"], "56");
}

#[test]
fn a_count_that_lacks_memory_says_what_would_do() {
    let stopped = kgraph("tour 6x7 --closed --count --max-memory 2M --json", "");
    assert_eq!((stopped.code, &stopped.json()["stopped"]), (3, &"memory".into()));
    let needed = stopped.json()["memory_needed"].as_u64().unwrap();
    assert!(needed < 64 << 20, "{needed}");
    assert_eq!(
        kgraph(&format!("tour 6x7 --closed --count --max-memory {}", 2 * needed), "").code,
        0
    );
}

#[test]
fn a_tour_is_found_again_from_some_of_its_numbers() {
    let mut rng = fastrand::Rng::with_seed(4);
    for (side, one_in) in [(8, 2), (8, 5), (8, 16), (10, 3), (16, 2)] {
        let board = Board::rectangle(side, side).unwrap();
        let mut options = options(false, Some(Square::new(3, 2)));
        let TourOutcome::Found(tour) = find_tour(&board, &options).unwrap() else { panic!() };
        options.clues = tour.into_iter().zip(1..).filter(|_| rng.usize(..one_in) == 0).collect();
        assert!(matches!(find_tour(&board, &options).unwrap(), TourOutcome::Found(_)));
    }
}

#[test]
fn a_check_names_the_first_bad_step_in_the_grids_own_numbers() {
    let printed = kgraph("tour 6x6 --holes 'c3 c4' --to a1", "").out;
    assert_eq!(kgraph("tour - --check --to a1 --json", printed).json()["valid"], true);
    for (grid, step, words) in [
        ("[[0,3,6],[5,8,1],[2,7,4]]", 8, "from b1 to b2"),
        ("1 4 7/6 # 2/3 8 4", 4, "both"),
        ("1 4 7/6 # 2/3 8 .", 5, "no square"),
    ] {
        let checked = kgraph("tour - --check --json", grid);
        assert!(
            checked.code == 1 && checked.json()["step"] == step && checked.out.contains(words),
            "{}",
            checked.out
        );
    }
    assert_eq!(kgraph("tour '1 4 7/6 # 2/3 8 5' --check --json", "").json()["closed"], true);
    let twice = kgraph("tour - --clues", "1 . . .\n. . 5 .\n5 . . .");
    assert!(
        twice.code == 2 && twice.err.contains("3:1") && twice.err.contains("twice"),
        "{}",
        twice.err
    );
}

#[test]
fn a_clue_for_the_first_or_last_step_counts_each_cycle_both_ways() {
    let count = |board: &str| {
        kgraph(&format!("tour '{board}' --closed --clues --count --json"), "").json()["tours"]
            .clone()
    };
    // The eight squares round the centre of 3x3 are one cycle.
    for step in 1..=8 {
        assert_eq!(count(&format!("{step}../.#./...")), "2", "{step}");
    }
    assert_eq!(
        kgraph("tour .../.#./... --closed --count --from a1 --json", "").json()["tours"],
        "1"
    );
}
