use itertools::Itertools;
use kgraph::DistanceMethod::{Auto, Bfs, Dfs};
use kgraph::petgraph::{algo::dijkstra, graph::NodeIndex};
use kgraph::{Board, Movement, Navigator, Square};
use serde_json::json;

use crate::{kgraph, random_board, random_wrap};

fn by_petgraph(board: &Board, movement: Movement, from: usize) -> Vec<Option<u64>> {
    let graph = board.move_graph(movement).unwrap();
    let distances = dijkstra(&graph, NodeIndex::new(from), None, |_| 1);
    graph.node_indices().map(|node| distances.get(&node).copied()).collect()
}

#[test]
fn known_distances() {
    let batch = |board: &str, queries: &str| {
        kgraph(&format!("distance {board} --batch -"), queries).out.split_whitespace().join(" ")
    };
    assert_eq!(batch("8", "\u{feff}e2 e4\r\n\r\na1\tb2\nA1  h8\n1, 1 8, 7\nf6 f6"), "2 4 6 5 0");
    assert_eq!(
        batch(
            "infinite",
            &["2,1", "5,5", "1,0", "2,2", "7,7", "-1,-1", "0,2"]
                .map(|to| format!("0,0 {to}"))
                .join("\n")
        ),
        "1 4 3 4 6 2 2"
    );
    assert_eq!(batch("quarter", "1,1 2,3\n1,1 4,1\n1,1 2,2\n1,1 42,1337"), "1 3 4 669");
    assert_eq!(
        batch("5x5 --zero-based", "1,2 0,4") + &batch("5x5 --zero-based --piece wazir", "1,2 0,4"),
        "13"
    );
    let leapers = (1..=4)
        .cartesian_product(1..=4)
        .map(|(a, b)| batch(&format!("5 --piece {a},{b}"), "a1 e5"))
        .join(" ");
    assert_eq!(leapers, "4 4 2 8 4 2 4 4 2 4 -1 -1 8 4 -1 1");
    for method in ["auto", "bfs", "dfs"] {
        let answer = kgraph(&format!("distance 6x6 4,5 1,1 --json --method {method}"), "").json();
        assert_eq!(
            answer,
            json!({"distance": 3, "path": ["4,5", "5,3", "3,2", "1,1"], "paths": "2"})
        );
        let all = kgraph(&format!("distance 8x8 a1 h8 --all --json --method {method}"), "").json();
        assert_eq!(
            (&all["paths"], all["all_paths"].as_array().unwrap().iter().unique().count()),
            (&json!("108"), 108)
        );
    }
    let unreachable = kgraph("distance 3x3 a1 b2 --quiet", "");
    assert_eq!((unreachable.code, unreachable.out.as_str()), (1, "-1\n"));
    assert_eq!(
        kgraph("distance 3x2 a1 --json", "").json(),
        json!({"distances": {"a2": null, "b2": null, "c2": 1, "a1": 0, "b1": null, "c1": null}})
    );
}

#[test]
fn vast_and_negative_coordinates() {
    let most = "1000000000000000000";
    let far = kgraph(&format!("distance infinite -{most},-{most} {most},{most} --json"), "").json();
    assert!(
        far["distance"] == 1_333_333_333_333_333_334_u64
            && far["path"].is_null()
            && far["note"].is_string(),
        "{far}"
    );
    assert_eq!(
        kgraph(&format!("distance 2x{most} 1,1 2,999999999999999999 -q"), "").out,
        "499999999999999999\n"
    );
    for (arguments, input, words) in [
        ("8x8 0,3 a1", "", "--zero-based"),
        ("8x8 a1 j9", "", "a1 to h8"),
        ("8 --batch -", "a1 b3\n\na1", "line 3"),
        (&format!("infinite 0,0 {most}0,1"), "", "10^18"),
    ] {
        let refused = kgraph(&format!("distance {arguments}"), input);
        assert!(refused.code == 2 && refused.err.contains(words), "{}", refused.err);
    }
}

#[test]
fn the_closed_form_agrees_with_search_on_all_pairs() {
    let narrow =
        (1..=6).cartesian_product(15..=40).flat_map(|(short, long)| [(short, long), (long, short)]);
    for (files, ranks) in (1..=14).cartesian_product(1..=14).chain(narrow) {
        let board = Board::rectangle(files, ranks).unwrap();
        let [mut formula, mut search] = [Auto, Bfs]
            .map(|method| Navigator::new(board.clone().into(), Movement::KNIGHT, method));
        for (from, to) in board.squares().cartesian_product(board.squares()) {
            assert_eq!(
                formula.distance(from, to),
                search.distance(from, to),
                "{from} to {to} on {files}x{ranks}"
            );
        }
    }
}

#[test]
fn unbounded_boards_agree_with_a_large_one_near_the_origin_and_the_corner() {
    let large = Board::rectangle(120, 120).unwrap();
    for (piece, reach) in [("knight", 12), ("camel", 5), ("zebra", 5), ("king", 4), ("2,5", 3)] {
        let movement = piece.parse().unwrap();
        let mut search = Navigator::new(large.clone().into(), movement, Bfs);
        for (terrain, first, shift) in [("infinite", -reach, 60), ("quarter", 1, 0)] {
            let mut unbounded = Navigator::new(terrain.parse().unwrap(), movement, Auto);
            let squares = (first..=reach)
                .cartesian_product(first..=reach)
                .map(|(file, rank)| Square::new(file, rank));
            let shifted = |square: Square| Square::new(square.file + shift, square.rank + shift);
            for (from, to) in [(1, 1), (2, 1), (2, 2), (3, 2)]
                .map(|(file, rank)| Square::new(file, rank))
                .into_iter()
                .cartesian_product(squares)
            {
                let [near, far] =
                    [unbounded.route(from, to), search.route(shifted(from), shifted(to))]
                        .map(|route| route.unwrap().map(|route| (route.distance, route.count)));
                assert_eq!(near, far, "{piece} from {from} to {to} on {terrain}");
            }
        }
    }
    let mut knight = Navigator::new("infinite".parse().unwrap(), Movement::KNIGHT, Auto);
    let rings = (-14..=14).cartesian_product(-14..=14).counts_by(|(file, rank)| {
        knight.distance(Square::new(0, 0), Square::new(file, rank)).unwrap().unwrap()
    });
    assert_eq!((0..7).map(|distance| rings[&distance]).collect_vec(), [1, 8, 32, 68, 96, 120, 148]);
}

#[test]
fn both_searches_agree_with_petgraph_for_any_piece_on_random_boards() {
    let mut rng = fastrand::Rng::with_seed(1);
    for piece in [
        "knight", "king", "rook", "bishop", "queen", "wazir", "camel", "0,3", "4,9", "none",
        "1,2+0,3",
    ]
    .into_iter()
    .cycle()
    .take(440)
    {
        let (files, ranks) = (rng.usize(1..12), rng.usize(1..12));
        let board = random_board(&mut rng, files, ranks, 5).wrapped(random_wrap(&mut rng));
        let movement = piece.parse().unwrap();
        let (squares, graph) = (board.squares().collect_vec(), board.move_graph(movement).unwrap());
        let (from, to) = (rng.usize(..squares.len()), rng.usize(..squares.len()));
        let expected = by_petgraph(&board, movement, from);
        let [by_queue, by_backtracking] = [Bfs, Dfs].map(|method| {
            let mut navigator = Navigator::new(board.clone().into(), movement, method);
            assert_eq!(
                navigator.distances(squares[from]).unwrap().collect_vec(),
                expected,
                "{piece} {board:?}"
            );
            (
                navigator.route(squares[from], squares[to]).unwrap(),
                navigator.all_paths(squares[from], squares[to]).unwrap(),
            )
        });
        assert_eq!(by_queue, by_backtracking);
        assert_eq!(
            by_queue.0.map(|route| (route.distance, route.count)),
            expected[to].map(|distance| (distance, Some(by_queue.1.len().into())))
        );
        let node = |square: &Square| NodeIndex::new(board.index_of(*square).unwrap());
        assert!(by_queue.1.iter().all(|path| {
            path.iter().map(node).tuple_windows().all(|(a, b)| graph.contains_edge(a, b))
        }));
    }
}

#[test]
fn a_batch_takes_queries_as_spreadsheets_and_programs_write_them() {
    let lines = [
        "a1,h8",
        "a1;h8",
        "\"a1\",\"h8\"",
        "1 1 8 8",
        "1,1,8,8",
        "\"1,1\";\"8,8\"",
        "[1,1] {8, 8}",
        "(1, 1), (8, 8)",
        "a1\t8,8",
    ];
    for header in ["", "from,to\n", "x1 y1 x2 y2\r"] {
        let answer = kgraph("distance 8 --batch -", format!("{header}{}", lines.join("\r")));
        assert_eq!((answer.code, answer.out), (0, "6\n".repeat(lines.len())), "{}", answer.err);
        assert_eq!(answer.err.contains("header"), !header.is_empty());
    }
    let utf16: Vec<u8> = "\u{feff}a1 h8\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(kgraph("distance 8 --batch -", utf16).out, "6\n");
    for bad in ["a1 h8\nfrom,to", "a1 h8 c3", "1 1 8", "a1 hh"] {
        assert_eq!(kgraph("distance 8 --batch -", bad).code, 2, "{bad}");
    }
    assert_eq!(kgraph("distance 8 [0,0] '{4, 5}' --zero-based -q", "").out, "3\n");
}

#[test]
fn a_grid_is_labelled_as_its_squares_were_given() {
    let grid = kgraph("distance 3x2 0,0 --zero-based", "").out;
    assert!(grid.starts_with("1  - - 1\n0  0 - -\n   0 1 2\n"), "{grid}");
}

#[test]
fn near_queries_on_a_large_board_agree_with_a_whole_search() {
    let mut rng = fastrand::Rng::with_seed(2);
    for (piece, one_in) in [("knight", 2), ("knight", 50), ("king", 2), ("wazir", 3), ("zebra", 3)]
    {
        let (board, movement) = (random_board(&mut rng, 330, 300, one_in), piece.parse().unwrap());
        let squares = board.squares().collect_vec();
        let mut navigator = Navigator::new(board.clone().into(), movement, Auto);
        for from in [0, rng.usize(..squares.len()), rng.usize(..squares.len())] {
            let expected = by_petgraph(&board, movement, from);
            for _ in 0..150 {
                let Square { file, rank } = squares[from];
                let to = Square::new(file + rng.i64(-15..15), rank + rng.i64(-15..15));
                let Some(index) = board.index_of(to) else { continue };
                let route = navigator.route(squares[from], to).unwrap();
                assert_eq!(route.map(|route| route.distance), expected[index]);
                assert_eq!(navigator.distance(to, squares[from]).unwrap(), expected[index]);
            }
        }
    }
}
