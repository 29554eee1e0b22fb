//! Reading graphs: `[graph]`, edge lists and node-link JSON.

use std::fs;

use itertools::Itertools;
use kgraph::{
    Board, Export, ExportFormat, Labels, Layout, Movement, Puzzle, ReadError, ReadOptions, Reading,
    Spec,
};

use crate::kgraph;

/// Names that the notations for chains, lists, comments and markup could trip over.
pub const AWKWARD_NAMES: [&str; 12] = [
    "New York",
    "New",
    "Saint-Malo",
    "-1",
    "1",
    "(0, 1)",
    "a,b",
    "say \"hi\"",
    "#1 <b>&amp;",
    "W",
    "3.",
    "Åre=50%",
];

fn read(file_name: &str, text: &str) -> Result<Reading, ReadError> {
    let mut options = ReadOptions::default();
    options.file_name = Some(file_name.into());
    Reading::new(text.as_bytes(), &options)
}

/// The edges as pairs of names, such as `a|b b|c`.
fn edges(board: &Board) -> String {
    let graph = board.move_graph(Movement::EDGE).unwrap();
    let ends = graph.edge_indices().map(|edge| graph.edge_endpoints(edge).unwrap());
    ends.map(|(one, other)| [one, other].map(|end| board.name(graph[end])).join("|")).join(" ")
}

#[test]
fn graphs_are_read_as_people_and_programs_write_them() {
    let path = "a|b b|c";
    let cities = "New York|Boston Boston|Salem";
    for (file_name, text, wanted) in [
        ("", "graph.edges = ['a - b–c', 'b-a', ['c', 'b']]", path),
        ("", "[Graph]\nEdges = 'a-b-c'", path),
        ("", "[graph]\nedges = ['1-2', [2, 3]]\nvertices = [3, 2, 1, 0]", "3|2 2|1"),
        ("", "[graph]\nedges = ['a-b-c']\nvertices = ['z']", path),
        ("", "graph.edges = [['New York', 'Boston'], 'Boston-Salem']", cities),
        ("g.edges", "# a comment\r\na b\r\n\r\n  b\tc # another\r\nc b\r\n", path),
        ("G.NCOL", "a b 1\nb -- c 1.0", path),
        ("g.edges", "\u{feff}New York,Boston\nBoston, Salem", cities),
        ("g.edges", "New York;Boston;1\nBoston;Salem;1", cities),
        ("g.edges", "New York\tBoston\nBoston\tSalem", cities),
        ("g.edges", "\"New York\" Boston\nBoston Salem", cities),
        ("g.edgelist", "0,0 0,1\n0,1 1,1", "0,0|0,1 0,1|1,1"),
        ("", "a b {}\nb c {'weight': 1, 'color': '#f00'}\n", path),
        ("", "G F# {}\nF# F {} # a comment", "G|F# F#|F"),
        ("g.ncol", "New%20York Boston\nBoston Salem", cities),
        ("", "(0, 0) (0, 1) {}\n", "(0, 0)|(0, 1)"),
        (
            "",
            r#"{"directed": false, "multigraph": true, "graph": {}, "nodes": [{"id": [0, 0]},
                {"id": 7}], "links": [{"source": [0, 0], "target": 7, "key": 0}]}"#,
            "(0, 0)|7",
        ),
    ] {
        let reading = read(file_name, text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(edges(reading.setup.board()), wanted, "{text}");
        assert_eq!(reading.warnings, [], "{text}");
    }
}

#[test]
fn a_list_that_could_be_meant_otherwise_gets_a_warning() {
    for (file_name, text, wanted) in [
        ("g.edges", "Source,Target\na,b", "a|b"),
        ("g.edges", "city1,city2\na,b", "city1|city2 a|b"),
        ("g.edges", "3 2\n1 2\n1 3", "3|2 3|1 2|1"),
        ("g.edges", "a-b b-c", "a-b|b-c"),
        ("g.txt", "1 2\n2 3\n3 1", "1|2 1|3 2|3"),
        ("g.csv", "Rome,Oslo\nOslo,Bern", "Rome|Oslo Oslo|Bern"),
    ] {
        let reading = read(file_name, text).unwrap();
        assert_eq!(edges(reading.setup.board()), wanted);
        assert_eq!(reading.warnings[0].place, Some((1, 1)));
    }
}

#[test]
fn each_mistake_has_its_place_and_its_fix() {
    let nodes = r#"{"nodes": [{"id": "a"}, {"id": "b"}], "edges": ["#;
    let json = |edge: &str| format!("{nodes}\n{edge}]}}");
    for (file_name, text, place, words) in [
        ("", "graph.edges = ['a-b-b']", (1, 21), "loop"),
        ("", "graph.edges = ['a->b']", (1, 16), "without its arrow"),
        ("", "graph.edges = [['a', 'b', 2]]", (1, 16), "weight"),
        ("", "graph.edges = ['a-b:2']", (1, 16), "no weights"),
        ("", "graph.edges = ['a-b, c-d']", (1, 16), "its own quotes"),
        ("", "graph.edges = ['a-b b-c']", (1, 16), "its own quotes"),
        ("", "graph.edges = [['a', 'b ']]", (1, 22), "remove that space"),
        ("", "graph.vertices = 5", (1, 18), "not their number"),
        ("", "graph.edges = ['a-c']\nstart.a = 'W'", (2, 11), "symbol first"),
        ("", "graph.edges = 'São Paulo-c'\nstart = 'W=Sao Paulo B=c'", (2, 12), "mean `São Paulo`"),
        ("", "graph.edges = '(0, 0)-(0, 1)'\nstart = 'W=(3,6)'", (2, 12), "no vertex `(3,6)`"),
        ("g.edges", "a: b, c", (1, 1), "a line of its own"),
        ("", "graph.edges = ['a', 'b']", (1, 16), "`vertices`"),
        ("", "graph.edges = ['a--b']", (1, 16), "as a pair"),
        ("", "graph.edges = ['x-y-z', ['x-y', 'w']]", (1, 16), "as a pair"),
        ("", "graph.edges = ['x-y-z']\nstart.W = 'x-y'", (2, 11), "as a pair"),
        ("", "graph.edges = ['Rome-Pisa']\nstart.W = ['rome']", (2, 12), "did you mean `Rome`?"),
        ("", "graph.edges = ['a-b-d']\ngraph.vertices = ['a', 'b', 'c']", (1, 21), "spelling"),
        ("", "graph.vertices = ['a', 'a']", (1, 24), "a name of its own"),
        ("", "graph.vertices = [\"\\u001b[2J\"]", (1, 19), "control characters"),
        ("", "graph.edges = ['a-b']\ngraph.positions = { a = [0, 0] }", (2, 19), "every vertex"),
        ("", "[graph]\nedges = 'a-b'\npositions = { a = [0, 0], b = [0, nan] }", (3, 13), "range"),
        ("", "[graph]\nedges = 'a-b'\npositions = { a = [0, 0], b = [0, 0] }", (3, 13), "same"),
        ("", "graph.edges = ['a-b']\npieces.W.moves = 'knight'", (2, 18), "leave out `moves`"),
        ("", "graph.edges = ['a-b']\nstart = 'W./.B'", (2, 9), "W=a,b"),
        ("", "board = { size = 3 }\ngraph.edges = ['a-b']", (1, 9), "keep one"),
        ("", "[graph]\nedges = ['a-b']\ngoal = 'swap'", (3, 1), "move `goal` above"),
        ("g.edges", "a b\nb c 2.5", (2, 1), "weight 2.5"),
        ("g.edges", "a b {'weight': 4}", (1, 1), "weight 4"),
        ("g.edges", "a -> b", (1, 1), "direction"),
        ("g.edges", "a b\nb b", (2, 1), "loop"),
        ("g.edges", "a b\nNew York Boston", (2, 1), "double quotes"),
        ("g.dot", "// by hand\ngraph {\n a -- b\n}", (1, 1), "DOT"),
        ("", "strict digraph G { a -> b }", (1, 1), "DOT"),
        ("", "<?xml version=\"1.0\"?>\n<graphml>", (1, 1), "GraphML"),
        ("", "*Vertices 2", (1, 1), "Pajek"),
        ("", r#"{"directed": true, "nodes": [{"id": 1}], "links": []}"#, (1, 14), "undirected"),
        ("", &json(r#"{"source": "a", "target": "b", "weight": 3}"#), (2, 1), "weight 3"),
        ("", &json(r#"{"source": "a", "target": "c"}"#), (2, 1), "no vertex `c`"),
        ("", &json(r#"{"source": "a" "target": "b"}"#), (2, 16), "node-link"),
    ] {
        let error = read(file_name, text).err().unwrap_or_else(|| panic!("{text}"));
        assert_eq!(error.problems()[0].place, Some(place), "{error}");
        let told = error.problems()[0].error.to_string();
        assert!(told.contains(words), "{error}");
    }
}

#[test]
fn awkward_names_come_back_from_every_form_that_is_read() {
    let pairs = AWKWARD_NAMES.iter().tuple_windows().map(|(a, b)| format!("[{a:?}, {b:?}]"));
    let text = format!(
        "start = {{ W = 'New York', B = 'a,b', X = '3.' }}\npieces.X.moves = 'none'\n\
         graph = {{ vertices = ['alone'], edges = [{}] }}",
        pairs.format(", ")
    );
    let puzzle: Puzzle = text.parse().unwrap();
    let (spec, board) = (puzzle.to_spec(), puzzle.setup().board());
    assert_eq!(puzzle.to_toml().parse::<Puzzle>().unwrap().to_spec(), spec);
    assert_eq!(serde_json::from_value::<Spec>(serde_json::json!(spec)).unwrap(), spec);
    for format in [ExportFormat::Edges, ExportFormat::Json] {
        let mut bytes = Vec::new();
        let export = Export::moves(puzzle.setup(), Layout::Board, Labels::Names).unwrap();
        export.write(format, &mut bytes).unwrap();
        let back = Puzzle::read(&bytes).unwrap().to_spec();
        assert_eq!(edges(&back.board), edges(board));
        assert_eq!(back.board.square_count(), board.square_count());
        assert_eq!((&back.start, &back.pieces), (&spec.start, &spec.pieces));
    }
}

#[test]
fn each_board_of_one_leaper_has_the_same_answer_as_its_exported_graph() {
    let folder = tempfile::tempdir().unwrap();
    let mut compared = 0;
    for path in fs::read_dir("puzzles").unwrap().map(|entry| entry.unwrap().path()).sorted() {
        let puzzle = Puzzle::read(&fs::read(&path).unwrap()).unwrap();
        let spec = puzzle.to_spec();
        let movements = spec.pieces.iter().map(|piece| piece.movement.written());
        let Ok(movement) = movements.filter(|it| it != "none").unique().exactly_one() else {
            continue;
        };
        if ["rook", "bishop", "queen"].contains(&movement.as_str()) {
            continue;
        }
        // An export has the pieces, but neither the goal nor the rules.
        let file = folder.path().join(["graph.edges", "graph.json"][compared % 2]);
        assert_eq!(kgraph(&format!("export {} -o {}", path.display(), file.display()), "").code, 0);
        let mut on_graph = Reading::new(&fs::read(file).unwrap(), &ReadOptions::default())
            .unwrap()
            .setup
            .to_spec();
        let vertex = |square| on_graph.board.square(&spec.board.name(square)).unwrap();
        on_graph.goal = (spec.goal.as_ref()).map(|goal| {
            goal.iter().map(|(&square, want)| (vertex(square), want.clone())).collect()
        });
        on_graph.rules = spec.rules;
        on_graph.expect = spec.expect;
        let checked = kgraph("check - --json", on_graph.to_toml()).json();
        assert_eq!(checked["files"][0]["result"], "agrees", "{}", path.display());
        compared += 1;
    }
    assert!(compared >= 25, "{compared}");
}

#[test]
fn a_graph_is_read_up_to_the_limits_for_pieces_and_refused_beyond() {
    let solve = |vertices: usize, reach: usize| {
        let neighbours = |one: usize| (1..=reach).map(move |step| [one, (one + step) % vertices]);
        let edges = (0..vertices).flat_map(neighbours).collect_vec();
        kgraph("solve - --start W=0 --goal W=40 --json", format!("graph.edges = {edges:?}"))
    };
    assert_eq!(solve(10_000, 20).json()["length"], 2);
    assert!(solve(10_001, 1).err.contains("10001 vertices are too many"));
    assert!(solve(9_999, 21).err.contains("209979 edges are too many"));
}
