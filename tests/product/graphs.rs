//! The commands on a board that is a graph.

use std::fs;

use fastrand::Rng;
use itertools::Itertools;
use kgraph::petgraph::algo::dijkstra;
use kgraph::petgraph::graph::{NodeIndex, UnGraph};
use kgraph::{
    Board, DesignOptions, DistanceMethod, Movement, Navigator, Puzzle, SolveOptions, TourOptions,
    TourOutcome, count_tours, design, find_tour, solve,
};
use serde_json::json;

use crate::graph_files::AWKWARD_NAMES;
use crate::kgraph;

type Graph = UnGraph<(), ()>;

fn random_graph(rng: &mut Rng, vertices: usize) -> (Graph, Board) {
    let mut graph = Graph::default();
    let nodes = (0..vertices).map(|_| graph.add_node(())).collect_vec();
    let density = rng.choice([0.2, 0.4, 0.6, 0.9]).unwrap();
    for [one, other] in nodes.into_iter().array_combinations().filter(|_| rng.f64() < density) {
        graph.add_edge(one, other, ());
    }
    let board = Board::from_graph(&graph, NodeIndex::index).unwrap();
    (graph, board)
}

#[test]
fn known_puzzles_have_their_published_answers() {
    let four_knights = "graph.edges = ['6-0-7-2-4-8-3-5-9', '8-1']\nstart = 'W=1,3 B=5,9'";
    let atcoder = "graph.edges = '1-2-9-3-1-9'\nstart = '1=3 2=9 3=2'\ngoal = '1=1 2=2 3=3'";
    for (file, length) in [(four_knights, 40), (atcoder, 5)] {
        assert_eq!(kgraph("solve - --json", file).json()["length"], length);
    }
    for (name, positions) in
        [("railway_siding", 420), ("petersen_swap", 3150), ("wilsons_exception", 840)]
    {
        assert_eq!(kgraph(&format!("explore {name} --json"), "").json()["positions"], positions);
    }
}

#[test]
fn distances_and_tours_on_random_graphs_are_those_of_plain_search() {
    let mut rng = Rng::with_seed(1);
    let mut outcomes = [0, 0];
    for round in 0..300 {
        let (graph, board) = random_graph(&mut rng, 1 + round % 7);
        let squares = board.squares().collect_vec();
        let expected = dijkstra(&graph, 0.into(), None, |_| 1_u64);
        for method in [DistanceMethod::Auto, DistanceMethod::Dfs] {
            let mut piece = Navigator::new(board.clone().into(), Movement::default(), method);
            for (node, &to) in graph.node_indices().zip(&squares) {
                let route = piece.route(squares[0], to).unwrap();
                assert_eq!(route.map(|route| route.distance), expected.get(&node).copied());
            }
        }
        let is_walk =
            |nodes: &[NodeIndex]| nodes.windows(2).all(|it| graph.contains_edge(it[0], it[1]));
        let paths =
            graph.node_indices().permutations(squares.len()).filter(|it| is_walk(it)).collect_vec();
        let closes =
            |path: &&Vec<NodeIndex>| path.len() > 2 && is_walk(&[path[0], path[path.len() - 1]]);
        let cycles = paths.iter().filter(closes).count() / (2 * squares.len());
        for (closed, count) in [(false, paths.len()), (true, cycles)] {
            let mut options = TourOptions::default();
            options.closed = closed;
            assert_eq!(count_tours(&board, &options).unwrap(), Ok(count.into()), "{graph:?}");
            let is_found = matches!(find_tour(&board, &options).unwrap(), TourOutcome::Found(_));
            assert_eq!(is_found, count > 0, "{graph:?}");
            outcomes[usize::from(is_found)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn the_hardest_placement_on_a_random_graph_is_the_longest_of_all() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..15 {
        let (_, board) = random_graph(&mut rng, 6);
        let file = kgraph::Spec::new(board.clone()).to_toml().replace("[start]", "");
        let length = |vertices: Vec<usize>| {
            let start = format!("W = {:?}\nB = {:?}", &vertices[..2], &vertices[2..]);
            let puzzle: Puzzle = format!("{file}\n[start]\n{start}").parse().unwrap();
            solve(&puzzle, &SolveOptions::default())
                .unwrap()
                .solution()
                .map(kgraph::Solution::length)
        };
        let placements = (0..6).permutations(4).filter(|it| it[0] < it[1] && it[2] < it[3]);
        let designs = design(&board, &DesignOptions::new(2, 2)).unwrap();
        let hardest = designs.puzzles.first();
        assert_eq!(hardest.map(|design| design.length), placements.filter_map(length).max());
        if let Some(hardest) = hardest {
            let saved: Puzzle = hardest.to_toml("a test").parse().unwrap();
            assert_eq!(saved.start().to_string(), hardest.start);
        }
    }
}

#[test]
fn a_design_on_a_graph_keeps_its_fixed_pieces() {
    let graph = "graph.edges = ['1-4-7-2-5-8-3-6-1', '1-hub-5', '2-s']\npieces.X.moves = 'none'";
    let designed = kgraph("design - --top 1 --json --start 'W=1,4 B=5,8 X=hub'", graph).json();
    let hardest = &designed["puzzles"][0];
    let solved = kgraph(&format!("solve - --json --start {}", hardest["start"]), graph).json();
    assert_eq!((&hardest["length"], &solved["length"]), (&json!(18), &json!(18)));
}

#[test]
fn a_piece_that_could_be_taken_is_not_why_its_vertex_is_unreachable() {
    let answer = kgraph("distance - a c --safe", "graph.edges = 'a-b-c'\nstart = 'W=a B=c'");
    assert_eq!(answer.out, "c is unreachable from a.\n");
}

#[test]
fn moves_are_read_as_people_write_them() {
    let verify = |moves: &str| kgraph("verify railway_siding - --goal W=s --json", moves);
    for moves in [
        "b-c-d-s",
        "1. b-c 2. c-d 3. d-s.",
        "W: b -> c → d – s # into the siding",
        "b c\nc d\nd s",
        "- white b to c\n- c to d\n- d to s",
        "(b, c), (c, d), (d, s)",
        "b c d s",
        "1) b-c-d\n2) d-s",
        r#"[{"from": "b", "to": "c"}, {"from": "c", "to": "d"}, {"from": "d", "to": "s"}]"#,
        &kgraph("distance railway_siding b s", "").out,
    ] {
        assert_eq!(verify(moves).json()["length"], 3, "{moves}");
    }
    for (moves, code, words) in [
        ("b-d", 1, "no edge joins b and d"),
        ("B b-c", 1, "holds the white piece W"),
        ("b-c-x", 2, "no vertex `x`"),
        ("b-c-\nd-s", 2, "no vertex follows"),
        ("b-c-d-s then", 2, "no vertex `then`"),
        ("b-c-d s", 2, "`s` is not part of a move"),
        ("a-b\nOptimal: 3 moves\nb-c-d-s", 2, "before the verdict"),
    ] {
        let judged = verify(moves);
        assert!(judged.code == code && judged.out.contains(words), "{moves}\n{}", judged.out);
    }
}

/// A ring of the awkward names with one chord, and pieces whose symbols are names of vertices too.
fn awkward_puzzle() -> String {
    let ring =
        AWKWARD_NAMES.iter().circular_tuple_windows().map(|(a, b)| format!("[{a:?}, {b:?}]"));
    format!(
        "start = {{ W = 'New', 1 = 'W', B = '(0, 1)' }}\n\
         goal = {{ B = 'New', W = 'W', 1 = '-1' }}\n\
         graph.edges = [{}, ['1', 'W']]",
        ring.format(", ")
    )
}

#[test]
fn what_solve_prints_is_a_solution_whatever_the_names() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("awkward.toml");
    fs::write(&path, awkward_puzzle()).unwrap();
    for (flags, labels) in [
        ("", "names"),
        ("--json", "names"),
        ("--steps --count", "names"),
        ("", "numbers"),
        ("--json", "numbers"),
    ] {
        let arguments = format!("{} --labels {labels}", path.display());
        let solved = kgraph(&format!("solve {arguments} {flags}"), "");
        let verified = kgraph(&format!("verify {arguments} -"), &solved.out);
        assert_eq!(verified.code, 0, "{}{}{}", solved.out, verified.out, verified.err);
    }
}

#[test]
fn json_calls_the_vertices_by_their_names() {
    for (arguments, pointer, wanted) in [
        (
            "solve railway_siding --goal W=c",
            "/moves/0",
            json!({"piece": "W", "from": "b", "to": "c"}),
        ),
        ("explain railway_siding", "/argument/groups/0/edges/0", json!(["c", "d"])),
        ("explore wilsons_exception --farthest", "/farthest/0", json!("1=4 2=3 3=2 4=1 5=6 6=5")),
        ("analyze railway_siding", "/dead_ends", json!(["a", "g", "s"])),
        ("analyze railway_siding", "/degrees/d", json!(3)),
        ("distance railway_siding c s", "/path", json!(["c", "d", "s"])),
        ("distance railway_siding c", "/distances/g", json!(4)),
        ("distance railway_siding c --via 'g, s'", "/order", json!(["c", "s", "g"])),
        ("distance railway_siding a --meet 'g s'", "/square", json!("d")),
        ("tour wilsons_exception --from 0 --to 6", "/tour/6", json!("6")),
        ("design railway_siding --hero s --black 1 --top 1", "/puzzles/0/goal", json!("H=s")),
    ] {
        let report = kgraph(&format!("{arguments} --json"), "").json();
        assert_eq!(report.pointer(pointer), Some(&wanted), "{arguments}\n{report}");
    }
}

#[test]
fn no_answer_about_a_graph_speaks_of_knights_or_squares() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("picture.svg");
    let drawn = format!("-o {}", picture.display());
    for name in ["railway_siding", "petersen_swap", "wilsons_exception"] {
        let (from, to) = if name == "railway_siding" { ("c", "s") } else { ("0", "3") };
        for arguments in [
            format!("solve {name} --steps --count"),
            format!("explain {name} {drawn}"),
            format!("explore {name} --farthest --diameter"),
            format!("analyze {name} --domination"),
            format!("distance {name} {from}"),
            format!("distance {name} {from} {to} --around {drawn}"),
            format!("distance {name} {from} --meet {to}"),
            format!("tour {name} {drawn}"),
            format!("tour {name} --closed"),
            format!("design {name} --white 2 --levels 3"),
            format!("render {name} {drawn}"),
            format!("render {name} --view strip {drawn}"),
        ] {
            let answered = kgraph(&arguments, "");
            assert!(answered.code < 2, "{arguments}\n{}", answered.err);
            let svg = fs::read_to_string(&picture).unwrap_or_default();
            let words = answered.out + &answered.err + &svg;
            for word in ["knight", "square", "board"] {
                assert!(!words.to_lowercase().contains(word), "{arguments}: {word}\n{words}");
            }
        }
    }
}

#[test]
fn what_needs_a_grid_is_refused_with_the_reason() {
    for arguments in [
        "solve railway_siding --wrap both",
        "solve railway_siding --piece camel",
        "solve railway_siding --holes a1",
        "solve railway_siding --holes s",
        "solve railway_siding --empty o",
        "distance railway_siding a g --piece knight",
        "distance railway_siding a g --zero-based",
        "design railway_siding --squares 6",
        "render railway_siding --view board -o -",
        "render railway_siding --view overlay -o -",
    ] {
        let refused = kgraph(arguments, "");
        assert!(
            refused.code == 2 && refused.err.contains("needs a grid"),
            "{arguments}\n{}",
            refused.err
        );
    }
}

#[test]
fn names_stay_text_in_pictures_and_exports() {
    for arguments in ["render - -o -", "render - -o - --format html", "export - --format graphml"] {
        let written = kgraph(arguments, awkward_puzzle());
        assert!(written.code == 0 && written.out.contains("#1 "), "{arguments}\n{}", written.err);
        assert!(!written.out.contains("<b>"), "{arguments}");
    }
}

#[test]
fn a_piece_without_a_shape_is_a_token_with_a_line_in_the_key() {
    let svg = kgraph("render W../..B --piece wazir -o -", "").out;
    assert!(svg.contains("Key: W and B are wazirs, which step one square"));
    assert!(svg.contains(r#"aria-label="W""#) && !svg.contains(r#"aria-label="0,1""#));
}
