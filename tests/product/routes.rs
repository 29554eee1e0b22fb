//! Ways round pieces, through stops and to a meeting, and walks, each against a plain search.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use kgraph::DistanceMethod::{Auto, Bfs, Dfs};
use kgraph::{
    Avoid, BigUint, Board, Content, JourneyOptions, Limits, MeetingOptions, Navigator, ReadOptions,
    Reading, Square, Stop, Terrain, WalkCount, Wrap,
};
use serde_json::json;

use crate::{kgraph, random_board, random_wrap};

/// A position in FEN letters, with the rules of chess written out afresh.
struct Chess {
    side: i64,
    wrap: Wrap,
    /// `*` is a hole. The mover has left its square.
    cells: BTreeMap<Square, char>,
    mover: char,
    is_safe: bool,
}

impl Chess {
    fn sees(&self, letter: char, from: Square) -> BTreeSet<Square> {
        let round = |at: i64, side: Wrap| {
            if [side, Wrap::Both].contains(&self.wrap) {
                (at - 1).rem_euclid(self.side) + 1
            } else {
                at
            }
        };
        let mut seen = BTreeSet::new();
        for (x, y) in (-2..=2_i64).cartesian_product(-2..=2_i64) {
            let (fits, reach) = match (letter.to_ascii_lowercase(), x * x + y * y) {
                ('p', norm) => (norm == 2 && (y > 0) == (letter == 'P'), 1),
                ('n', 5) | ('k', 1 | 2) => (true, 1),
                ('r' | 'q', 1) | ('b' | 'q', 2) => (true, 99),
                _ => (false, 0),
            };
            for steps in (1..=reach).filter(|_| fits) {
                let to = Square::new(
                    round(from.file + x * steps, Wrap::Files),
                    round(from.rank + y * steps, Wrap::Ranks),
                );
                let Some(&cell) = self.cells.get(&to).filter(|&&cell| cell != '*' && to != from)
                else {
                    break;
                };
                seen.insert(to);
                if cell != '1' {
                    break;
                }
            }
        }
        seen
    }

    fn is_enemy(&self, cell: char) -> bool {
        self.is_safe && cell.is_alphabetic() && cell.is_uppercase() != self.mover.is_uppercase()
    }

    /// The walks of 0, 1, 2… moves to each square.
    fn walks(&self, from: Square, to: Square, most: usize) -> Vec<BTreeMap<Square, BigUint>> {
        let enemies = self.cells.iter().filter(|(_, cell)| self.is_enemy(**cell));
        let attacked: BTreeSet<_> = enemies.flat_map(|(&at, &cell)| self.sees(cell, at)).collect();
        let mut layers = vec![BTreeMap::from([(from, BigUint::from(1_u8))])];
        for _ in 0..most {
            let mut next = BTreeMap::<_, BigUint>::new();
            for (&at, count) in
                layers.last().unwrap().iter().filter(|(at, _)| self.cells[at] == '1')
            {
                for square in self.sees(self.mover, at).difference(&attacked) {
                    let cell = self.cells[square];
                    if cell == '1' || *square == to && self.is_enemy(cell) {
                        *next.entry(*square).or_default() += count;
                    }
                }
            }
            layers.push(next);
        }
        layers
    }
}

#[test]
fn ways_and_walks_among_pieces_agree_with_the_rules_of_chess() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut captures = 0;
    for case in 0..900 {
        let side = rng.usize(3..8);
        let frame = Board::rectangle(side, side).unwrap();
        let cell = |rng: &mut fastrand::Rng| {
            rng.choice("KQRBNPkqrbnpnp***".chars().collect_vec()).filter(|_| rng.usize(..6) == 0)
        };
        let mut cells: BTreeMap<_, _> =
            frame.squares().map(|at| (at, cell(&mut rng).unwrap_or('1'))).collect();
        let from = rng.choice(frame.squares().collect_vec()).unwrap();
        let mover = rng.choice(['N', 'N', 'n', 'K', 'R', 'b', 'Q']).unwrap();
        cells.insert(from, mover);
        let rows = frame.squares().map(|at| cells[&at]).collect_vec();
        let fen = rows
            .chunks(side)
            .map(|row| {
                let runs = row.chunk_by(|&a, &b| a == '1' && b == '1');
                runs.map(|run| if run[0] == '1' { run.len().to_string() } else { run[0].into() })
                    .join("")
            })
            .join("/");
        let mut options = ReadOptions::default();
        options.content = Content::Obstacles;
        options.wrap = Some(random_wrap(&mut rng));
        let text = format!("start = {{ fen = '{fen}' }}");
        let setup = Reading::new(text.as_bytes(), &options).unwrap().setup;
        cells.insert(from, '1');
        let chess = Chess {
            side: side.try_into().unwrap(),
            wrap: options.wrap.unwrap(),
            cells,
            mover,
            is_safe: case % 3 > 0,
        };
        let avoid = if chess.is_safe { Avoid::Attacks } else { Avoid::Pieces };
        let to = rng.choice(setup.board().squares().collect_vec()).unwrap();
        let layers = chess.walks(from, to, 24);
        let shortest = layers
            .iter()
            .zip(0..)
            .find_map(|(layer, moves)| Some((moves, layer.get(&to)?.clone())));
        captures += usize::from(shortest.is_some() && chess.cells[&to] != '1');
        let context = format!("{fen} {from} {to} {avoid:?} {:?}", chess.wrap);
        for method in [Auto, Dfs] {
            let mut navigator = Navigator::among(&setup, from, avoid, None, method).unwrap();
            let route = navigator.route(from, to).unwrap();
            assert_eq!(
                route.map(|route| (route.distance, route.count.unwrap())),
                shortest,
                "{context}"
            );
            assert_eq!(navigator.distance(from, to).unwrap(), shortest.as_ref().map(|way| way.0));
            let map = navigator.distances(from).unwrap().collect_vec();
            let first = |at| {
                layers.iter().position(|layer| layer.contains_key(&at) && chess.cells[&at] == '1')
            };
            assert_eq!(
                map,
                setup.board().squares().map(|at| first(at).map(|moves| moves as u64)).collect_vec(),
                "{context}"
            );
            let length = rng.usize(..layers.len());
            let expected = layers[length].get(&to).cloned().unwrap_or_default();
            assert_eq!(
                navigator.walks(from, Some(to), length, &Limits::default()),
                Ok(WalkCount(Ok(expected))),
                "{context}"
            );
        }
    }
    assert!(captures > 10, "{captures}");
}

#[test]
fn the_best_order_agrees_with_a_search_over_sets_of_stops() {
    let mut rng = fastrand::Rng::with_seed(2);
    for piece in ["knight", "king", "rook", "camel", "1,2+1,3"].into_iter().cycle().take(300) {
        let (files, ranks) = (rng.usize(3..9), rng.usize(3..9));
        let board = random_board(&mut rng, files, ranks, 6).wrapped(random_wrap(&mut rng));
        let movement = piece.parse().unwrap();
        let graph = board.move_graph(movement).unwrap();
        let nodes = (0..rng.usize(2..10))
            .map(|_| rng.choice(graph.node_indices().collect_vec()).unwrap())
            .collect_vec();
        let (from, to, stops) = (nodes[0], rng.bool().then_some(nodes[1]), &nodes[2..]);
        let mut options = JourneyOptions::default();
        options.to = to.map(|to| graph[to]);
        options.in_order = rng.usize(..4) == 0;
        let visit = |mut seen: u32, at| {
            for (index, &stop) in stops.iter().enumerate() {
                seen |= u32::from(stop == at && (!options.in_order || seen == (1 << index) - 1))
                    << index;
            }
            (at, seen)
        };
        let plain = pathfinding::prelude::bfs(
            &visit(0, from),
            |&(at, seen)| graph.neighbors(at).map(move |next| visit(seen, next)).collect_vec(),
            |&(at, seen)| seen + 1 == 1 << stops.len() && to.is_none_or(|to| to == at),
        );
        let squares = stops.iter().map(|&stop| graph[stop]).collect_vec();
        let journey = Navigator::new(board.clone().into(), movement, Auto)
            .via(graph[from], &squares, &options)
            .unwrap();
        assert_eq!(
            journey.distance,
            plain.map(|path| path.len() as u64 - 1),
            "{piece} {board:?} {nodes:?}"
        );
        assert!(
            journey.stopped.is_none() && journey.unreachable.is_some() == journey.path.is_none()
        );
        let Some(path) = journey.path else { continue };
        let node = |square: &Square| {
            board.index_of(*square).unwrap().try_into().map(|index: u32| index.into()).unwrap()
        };
        assert!(path.iter().map(node).tuple_windows().all(|(a, b)| graph.contains_edge(a, b)));
        assert!(
            squares.iter().all(|stop| path.contains(stop))
                && Some(path.len() as u64 - 1) == journey.distance
        );
    }
}

#[test]
fn twenty_stops_are_exact_and_more_have_bounds() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut knight = Navigator::new("1000".parse().unwrap(), "knight".parse().unwrap(), Auto);
    let stops = (0..201).map(|_| Square::new(rng.i64(1..1000), rng.i64(1..1000))).collect_vec();
    let mut via = |count: usize, limits| {
        let mut options = JourneyOptions::default();
        options.limits = limits;
        knight.via(Square::new(1, 1), &stops[..count], &options)
    };
    let exact = via(20, Limits::default()).unwrap();
    assert_eq!((exact.stopped, exact.distance), (None, Some(exact.lower_bound)));
    let cramped = via(20, Limits::default().max_memory(1 << 20)).unwrap();
    assert!(cramped.lower_bound <= exact.lower_bound && exact.distance <= cramped.distance);
    let many = via(120, Limits::default()).unwrap();
    assert_eq!((many.stopped, many.order.len()), (Some(Stop::Size), 121));
    assert!((many.lower_bound + 1..many.lower_bound * 21 / 20).contains(&many.distance.unwrap()));
    assert!(via(201, Limits::default()).is_err());
}

#[test]
fn holes_in_an_unbounded_board_agree_with_those_in_a_large_one() {
    let mut rng = fastrand::Rng::with_seed(4);
    for (piece, name, shift) in [
        ("knight", "infinite", 100),
        ("king", "infinite", 100),
        ("wazir", "quarter", 0),
        ("knight", "quarter", 0),
    ] {
        for case in 0..30 {
            let [from, to] = [(); 2].map(|()| Square::new(rng.i64(1..12), rng.i64(1..12)));
            // Either a dense patch, or a wall that reaches past the first window.
            let is_hole = |at: &Square| {
                if case % 2 == 0 { at.rank < 14 && rng.bool() } else { (5..7).contains(&at.file) }
            };
            let holes = Board::rectangle(14, 70).unwrap().squares().filter(is_hole).collect_vec();
            let mirrored =
                holes.iter().map(|at| Square::new(at.file, 1 - at.rank)).filter(|_| shift > 0);
            let holes = holes
                .iter()
                .copied()
                .chain(mirrored)
                .filter(|at| ![from, to].contains(at))
                .collect_vec();
            let moved = |at: Square| Square::new(at.file + shift, at.rank + shift);
            let mut options = ReadOptions::default();
            options.holes.clone_from(&holes);
            let vast = name.parse::<Terrain>().unwrap().amended(&options).unwrap();
            let large =
                Board::rectangle(200, 200).unwrap().without(holes.iter().copied().map(moved));
            let [near, far] = [(vast, from, to), (large.into(), moved(from), moved(to))].map(
                |(terrain, from, to)| {
                    let route = Navigator::new(terrain, piece.parse().unwrap(), Bfs)
                        .route(from, to)
                        .unwrap();
                    route.map(|route| (route.distance, route.count))
                },
            );
            assert_eq!(near, far, "{piece} {name} {from} {to}");
        }
    }
}

#[test]
fn a_meeting_is_the_best_of_all_squares() {
    let mut rng = fastrand::Rng::with_seed(5);
    for piece in ["knight", "bishop", "zebra"].into_iter().cycle().take(120) {
        let board = random_board(&mut rng, 7, 6, 5).wrapped(random_wrap(&mut rng));
        let graph = board.move_graph(piece.parse().unwrap()).unwrap();
        let starts = (0..rng.usize(1..5))
            .map(|_| rng.choice(graph.node_indices().collect_vec()).unwrap())
            .collect_vec();
        let mut options = MeetingOptions::default();
        options.soonest = rng.bool();
        let cost = |ways: &[u64]| {
            let (total, longest) = (ways.iter().sum::<u64>(), *ways.iter().max().unwrap());
            if options.soonest { (longest, total) } else { (total, longest) }
        };
        let costs = graph.node_indices().filter_map(|node| {
            let distances = kgraph::petgraph::algo::dijkstra(&graph, node, None, |_| 1);
            let ways: Option<Vec<u64>> =
                starts.iter().map(|start| distances.get(start).copied()).collect();
            Some((cost(&ways?), graph[node]))
        });
        let mut navigator = Navigator::new(board.clone().into(), piece.parse().unwrap(), Auto);
        let meeting = navigator
            .meet(&starts.iter().map(|&node| graph[node]).collect_vec(), &options)
            .unwrap();
        assert_eq!(
            meeting.square.map(|square| (cost(&meeting.distances), square)),
            costs.min_by_key(|best| best.0)
        );
    }
}

#[test]
fn known_routes() {
    let queen = "8/8/8/3q4/8/8/8/8";
    for (arguments, answer) in [
        ("8 a1 --via 'h8 a8 h1 d4'", "15"),
        ("8 a1 a1 --via h8,a8 --via '8,1 4,4'", "20"),
        ("8/8/8/8/8/5PP1/8/6N1 g1 h4 --around", "4"),
        (&format!("{queen} h8 f8 --safe"), "2"),
        (&format!("{queen} h8 a1 --safe"), "8"),
        (&format!("{queen} h8 --safe --via 'f8 d1'"), "-1"),
        (".../.../.../#.# c3 --walks 10", "4608"),
        ("8 a1 --walks 20", "1148752620931652"),
        ("infinite 0,0 --walks 7", "2097152"),
        ("quarter 0,0 3,3 --zero-based --holes '1,2 2,1'", "-1"),
    ] {
        let answered = kgraph(&format!("distance {arguments} -q"), "");
        assert_eq!(
            (answered.out.trim(), answered.code),
            (answer, (answer == "-1").into()),
            "{arguments}"
        );
    }
    assert_eq!(kgraph("distance 8 a1 b3 --walks 1 --json", "").json(), json!({"walks": "1"}));
    let stopped = kgraph("distance infinite 0,0 --walks 900 --max-memory 1M --json", "");
    assert_eq!((stopped.code, stopped.json()), (3, json!({"walks": null, "stopped": "memory"})));
    for (arguments, words) in [
        ("8 a1 --via 'c3 d4' --holes d4", "square 2 of `--via`: d4 is a hole"),
        ("8 a1 --via ''", "is empty"),
        ("8 a1 --walks 100001", "100,000"),
        ("infinite 0,0 5000,0 --holes 1,2", "out of range"),
        ("infinite 0,0 1,2 --wrap both", "cannot be wrapped"),
        ("infinite 0,0 --via 1000000000,0", "too far apart"),
        ("8 a1 b3 --holes k9", "off the board"),
        ("8/8/8/8/8/8/P7/8 a2 --around", "pawn"),
    ] {
        let refused = kgraph(&format!("distance {arguments}"), "");
        assert!(refused.code == 2 && refused.err.contains(words), "{arguments}: {}", refused.err);
    }
}

#[test]
fn a_search_is_drawn_with_a_frame_for_each_level_and_each_step_back() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |name: &str| {
        let path = folder.path().join(name);
        assert_eq!(kgraph(&format!("distance 4x4 a1 d4 -q -o {}", path.display()), "").out, "2\n");
        std::fs::read(path).unwrap()
    };
    let svg = String::from_utf8(draw("search.svg")).unwrap();
    let squares = |level: usize| svg.matches(&format!("aria-label=\"{level}\"")).count();
    assert_eq!(([0, 1, 2, 3].map(squares), svg.matches("<polygon").count()), ([1, 2, 5, 0], 2));
    let gif = draw("search.gif");
    assert_eq!(gif::Decoder::new(&gif[..]).unwrap().into_iter().count(), 3 + 2 + 1);
}

#[test]
fn a_size_with_no_square_left_is_refused_as_a_file_is() {
    for board in ["2x1", "-"] {
        let refused = kgraph(&format!("distance {board} a1 b1 --holes 'a1 b1'"), "..");
        assert!(refused.code == 2 && refused.err.contains("no squares"), "{}", refused.err);
    }
}
