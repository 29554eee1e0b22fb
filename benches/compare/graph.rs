//! Measures the work on one piece's move graph: its structure, distances and tours.

use std::io::Write;
use std::process::{Command, Stdio};

use itertools::Itertools;
use kgraph::petgraph::graph::NodeIndex;
use kgraph::{
    AnalyzeOptions, Board, DistanceMethod, JourneyOptions, Movement, Navigator, Square,
    TourOptions, TourOutcome, analyze, count_tours, find_tour,
};

use crate::measure::{Bench, Sample, time_cap};

fn board(size: &str) -> Board {
    size.parse().expect("the size is sound")
}

/// Compares kgraph with networkx, petgraph, graphillion and plain backtracking.
pub fn toolkit(bench: &mut Bench) {
    bench.header("Work | kgraph | Beside | Its time | Ratio");
    let row = |bench: &Bench, work: &str, ours: &Sample, beside: &str, other: &Sample| {
        let ratio = if other.seconds.is_finite() {
            format!("{:.1}", other.seconds / ours.seconds)
        } else {
            ours.speedup_over(other)
        };
        bench.print(&format!(
            "| {work} | {ours}, {:.0} MiB | {beside} | {other}, {:.0} MiB | {ratio} |",
            ours.mebibytes, other.mebibytes
        ));
    };

    let ours = bench.measure(|| {
        let analysis =
            analyze(&board("40x40"), &AnalyzeOptions::default()).expect("it is within the limit");
        format!(
            "{} {}",
            analysis.centrality.ok().and_then(|centrality| centrality.wiener_index).unwrap_or(0),
            analysis.independent_set.bound
        )
    });
    if let Some(peer) = bench.python("structure.py", &["40"]) {
        ours.assert_agrees_with(&peer);
        row(bench, "`analyze 40x40`", &ours, "networkx", &peer);
    }

    let holed = std::cell::LazyCell::new(|| {
        let mut rng = fastrand::Rng::with_seed(1);
        board("2000x2000").without(
            std::iter::repeat_with(|| Square::new(rng.i64(4..=2000), rng.i64(1..=2000)))
                .take(400_000),
        )
    });
    let from = Square::new(1, 2000);
    let to = Square::new(1999, 2);
    let ours = bench.measure(|| {
        format!(
            "{:?}",
            Navigator::new(holed.clone().into(), Movement::KNIGHT, DistanceMethod::Bfs)
                .distance(from, to)
                .ok()
                .flatten()
        )
    });
    let peer = bench.measure(|| format!("{:?}", by_petgraph(&holed, to)));
    ours.assert_agrees_with(&peer);
    row(bench, "Distances on 2000x2000 with holes", &ours, "petgraph", &peer);

    let mut closed = TourOptions::default();
    closed.closed = true;
    let ours = bench.measure(|| tour_count("6x8", &closed));
    if let Some(peer) = bench.python("tours.py", &["6", "8"]) {
        ours.assert_agrees_with(&peer);
        row(bench, "Counting the closed tours of 6x8", &ours, "graphillion", &peer);
    }

    let ours = bench.measure(|| tour_count("6x6", &TourOptions::default()));
    // Backtracking from all 36 squares would take many minutes. So only one corner is timed, and
    // four times that, for the four corners, is a lower bound on the whole.
    let corner = bench.measure(|| {
        let graph = board("6x6").move_graph(Movement::KNIGHT).expect("the board is small");
        let moves = graph
            .node_indices()
            .map(|node| graph.neighbors(node).map(|next| 1 << next.index()).sum())
            .collect_vec();
        // Start on square 0, with the other 35 squares unvisited.
        backtrack(&moves, 0, (1 << 36) - 2).to_string()
    });
    let corners = Sample { seconds: 4.0 * corner.seconds.min(time_cap().as_secs_f64()), ..corner };
    row(
        bench,
        "Counting the open tours of 6x6",
        &ours,
        "plain backtracking from the corners alone, at least",
        &corners,
    );
}

fn tour_count(size: &str, options: &TourOptions) -> String {
    count_tours(&board(size), options).ok().and_then(Result::ok).unwrap_or_default().to_string()
}

/// Measures the work for which there is no peer to compare with.
pub fn without_peers(bench: &mut Bench) {
    bench.header("Work | Time | Memory");
    let mut row = |name: &str, work: &dyn Fn() -> String| {
        let sample = bench.measure(work);
        bench.print(&format!("| {name} | {sample} | {:.0} MiB |", sample.mebibytes));
    };
    for (name, side) in [("8x8", 8), ("10^18 a side", 1_000_000_000_000_000_000)] {
        let queries = std::cell::LazyCell::new(move || {
            let mut rng = fastrand::Rng::with_seed(1);
            let mut square = || format!("{},{}", rng.i64(1..=side), rng.i64(1..=side));
            (0..500_000).map(|_| format!("{} {}", square(), square())).join("\n")
        });
        row(&format!("`--batch`, 500,000 queries on {name}"), &|| batch(side, &queries));
    }
    for (stops, holes) in [(16, 0), (16, 100_000), (20, 0), (200, 0)] {
        row(&format!("`--via`, {stops} stops on 1000x1000 with {holes} holes"), &|| {
            via(stops, holes)
        });
    }
    let mut closed = TourOptions::default();
    closed.closed = true;
    for size in ["100x100", "1000x1000"] {
        row(&format!("A closed tour of {size}"), &|| match find_tour(&board(size), &closed) {
            Ok(TourOutcome::Found(tour)) => tour.len().to_string(),
            _ => panic!("no tour"),
        });
    }
    row("Counting the closed tours of 7x8", &|| tour_count("7x8", &closed));
}

/// Finds a route through `stops` random squares, on 1000x1000 with up to `holes` random holes.
fn via(stops: usize, holes: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut squares = std::iter::repeat_with(|| Square::new(rng.i64(1..=1000), rng.i64(1..=1000)));
    let terrain = board("1000x1000").without(squares.by_ref().take(holes));
    let squares = squares.filter(|&square| terrain.contains(square)).take(stops + 1).collect_vec();
    let mut knight = Navigator::new(terrain.into(), Movement::KNIGHT, DistanceMethod::Auto);
    let journey = knight.via(squares[0], &squares[1..], &JourneyOptions::default());
    journey.ok().and_then(|journey| journey.distance).expect("there is a way").to_string()
}

/// The distance from the board's first square to `to`, by building a petgraph graph and searching
/// it breadth first.
fn by_petgraph(board: &Board, to: Square) -> Option<u64> {
    let graph = board.move_graph(Movement::KNIGHT).expect("the graph is within the limit");
    let mut distances = vec![u32::MAX; graph.node_count()];
    distances[0] = 0;
    let mut queue = std::collections::VecDeque::from([NodeIndex::new(0)]);
    while let Some(node) = queue.pop_front() {
        for next in graph.neighbors(node) {
            if distances[next.index()] == u32::MAX {
                distances[next.index()] = distances[node.index()] + 1;
                queue.push_back(next);
            }
        }
    }
    Some(distances[board.index_of(to)?].into())
}

/// Pipes the queries through `kgraph distance --batch`, and returns its exit status.
fn batch(side: i64, queries: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kgraph"));
    let mut child = command
        .args(["distance", &side.to_string(), "--batch", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .expect("kgraph starts");
    child
        .stdin
        .take()
        .expect("its input is piped")
        .write_all(queries.as_bytes())
        .expect("it reads every query");
    child.wait().expect("it ends").to_string()
}

/// Counts the paths from `at` that visit every square of the bitboard `unvisited`. `moves` has a
/// bitboard of each square's neighbours.
fn backtrack(moves: &[u64], at: usize, unvisited: u64) -> u64 {
    let mut tours = u64::from(unvisited == 0);
    let mut options = moves[at] & unvisited;
    while options != 0 {
        let next = options.trailing_zeros() as usize;
        options &= options - 1;
        tours += backtrack(moves, next, unvisited ^ 1 << next);
    }
    tours
}
