use itertools::Itertools;
use kgraph::petgraph::graph::NodeIndex;
use kgraph::{
    Board, MoveGraph, Movement, Square, TourOptions, TourOutcome, count_tours, find_tour,
};

use crate::{kgraph, random_board};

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
