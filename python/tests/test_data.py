"""Python's own data as boards and puzzles, exports, and errors in Python's terms."""

import io
import pickle
import random

import kgraph
import networkx as nx
import numpy as np
import pytest

GUARINI = [["B", ".", "B"], [".", ".", "."], ["W", ".", "W"]]


@pytest.mark.parametrize(
    ("source", "changes", "length"),
    [
        ("four_knights", {}, 40),
        (GUARINI, {}, 16),
        (np.array(GUARINI), {}, 16),
        (["B.B", "...", "W.W"], {}, 16),
        ([["B", None, "B"], [None] * 3, ["W", None, "W"]], {}, 16),
        ("3x3", {"start": {"W": ["a1", (3, 1)], "B": ["a3", "c3"]}}, 16),
        ("3x3", {"start": {"W": (1, 1)}, "goal": {"W": "b3"}}, 1),
        ("guarini", {"goal": "BWB/.../..W"}, 1),
        (
            np.array([[1, 2], [3, 0]]),
            {"empty": 0, "piece": "wazir", "goal": np.array([[0.0, 1], [3, 2]])},
            2,
        ),
        (nx.petersen_graph(), {"start": {"W": [0, 1, 2, 3], "B": range(5, 9)}}, 16),
        (nx.path_graph([0, -1, -2]), {"start": {"W": 0}, "goal": {"W": -2}}, 2),
        (
            np.ma.masked_equal(np.array([["W", "x", "."]]), "x"),
            {"piece": (0, 2), "goal": "W=c1"},
            1,
        ),
        (nx.grid_2d_graph(2, 3), {"start": {"W": (0, 0)}, "goal": {"W": [(1, 2)]}}, 3),
        (nx.Graph([("New York", 'a "b"-c')]), {"start": "1=New York", "goal": {1: 'a "b"-c'}}, 1),
    ],
)
def test_data_poses_the_puzzle_that_text_would(source, changes, length):
    puzzle = kgraph.Puzzle(source, **changes)
    solution = puzzle.solve()
    assert solution.length == length
    for moves in (solution, solution.walks, " ".join(map(str, solution.moves))):
        assert puzzle.verify(moves)
    position = pickle.loads(pickle.dumps(puzzle)).start
    for move in solution.moves:
        assert move in position.legal_moves()
        assert position.play(str(move)) == position.play(move)
        position = position.play(move)
    assert position.is_goal


@pytest.mark.parametrize("seed", range(20))
def test_questions_about_a_graph_get_the_answers_of_networkx(seed):
    graph = nx.gnp_random_graph(9, random.Random(seed).uniform(0.15, 0.7), seed=seed)
    named = nx.relabel_nodes(graph, str)
    assert nx.utils.edges_equal(kgraph.Board(graph).to_networkx().edges, named.edges)
    expected = nx.shortest_path_length(named, "0")
    assert kgraph.distances(graph, 0) == {vertex: expected.get(vertex) for vertex in named}
    farthest = max(expected, key=expected.get)
    assert kgraph.distance(graph, 0, farthest).path in nx.all_shortest_paths(named, "0", farthest)
    analysis = kgraph.analyze(graph)
    assert analysis.degrees == dict(named.degree)
    assert set(analysis.cut_squares) == set(nx.articulation_points(named))
    cycles = sum(len(cycle) == 9 for cycle in nx.simple_cycles(graph))
    assert kgraph.count_tours(graph, closed=True).tours == cycles
    tour = kgraph.tour(graph, closed=True)
    assert nx.is_path(named, tour.squares) if cycles else not tour


def test_pieces_in_attributes_have_their_usual_colours():
    star = nx.star_graph(3)
    nx.set_node_attributes(star, {1: "W", 2: "B"}, "piece")
    assert kgraph.Puzzle(star, goal="swap").solve().length == 6


def test_a_mistyped_name_gets_the_nearest():
    with pytest.raises(kgraph.ReadError, match="did you mean 'four_knights'"):
        kgraph.Puzzle("four_knight")


def test_the_files_of_networkx_are_read(tmp_path):
    graph = nx.grid_2d_graph(2, 3)
    nx.write_edgelist(graph, tmp_path / "lattice.edgelist")
    puzzle = kgraph.load(tmp_path / "lattice.edgelist", start={"W": (0, 0)}, goal={"W": (1, 2)})
    assert puzzle.solve().length == 3


def test_graphs_go_to_dot_directly_and_through_pydot():
    puzzle = kgraph.Puzzle("four_knights")
    graph = puzzle.to_networkx()
    assert graph.nodes["b4"]["name"] == "b4"
    through_pydot = io.StringIO()
    nx.nx_pydot.write_dot(graph, through_pydot)
    assert all(f"{one} -- {other};" in through_pydot.getvalue() for one, other in graph.edges)
    assert all(f'"{one}" -- "{other}";' in puzzle.export("dot") for one, other in graph.edges)
    # The attribute that pydot used to trip over still reaches other formats under its own name.
    graphml = "".join(nx.generate_graphml(graph))
    assert nx.parse_graphml(graphml).nodes["b4"]["name"] == "b4"
    assert graphml.count('attr.name="name"') == 1
    assert pickle.loads(pickle.dumps(graph)).nodes["b4"] == graph.nodes["b4"]


def test_zones_and_coordinates_are_offered():
    puzzle = kgraph.Puzzle("guarini")
    [zone] = kgraph.analyze(puzzle).zones
    assert (zone.freedom, sorted(zone.pieces)) == ("rotation", ["a1", "a3", "c1", "c3"])
    places = puzzle.coordinates()
    edges = puzzle.to_networkx().edges
    lengths = [np.linalg.norm(np.subtract(places[one], places[other])) for one, other in edges]
    assert lengths == pytest.approx([lengths[0]] * 8, abs=0.01)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: kgraph.Puzzle("guarini").solve(timeout="5"), "`timeout` must be a number"),
        (lambda: kgraph.Puzzle("guarini").solve(max_memory=1e9), "`max_memory` must be a whole"),
        (lambda: kgraph.Puzzle("guarini").render(3), "`format` must be a str, not 3"),
        (lambda: kgraph.Puzzle("guarini").start.play(3), "`move` must be"),
        (lambda: kgraph.Puzzle("guarini").verify(3), "`moves` must be"),
        (lambda: kgraph.Puzzle("guarini", wrap=True), "`wrap` must be a str"),
        (lambda: kgraph.Puzzle("3x3", start=3), "`start` must say"),
        (lambda: kgraph.Puzzle(np.zeros((2, 2, 2))), "two dimensions"),
        (lambda: kgraph.design("3x4", white="2"), "`white` must be a whole number"),
        (lambda: kgraph.design("3x4", white=2, length=(1, 2, 3)), "`length` must be a pair"),
        (lambda: kgraph.tour("5x5", closed="yes"), "`closed` must be True or False"),
    ],
)
def test_a_wrong_type_is_named(call, words):
    with pytest.raises(TypeError, match=words):
        call()


@pytest.mark.parametrize(
    ("graph", "changes", "words"),
    [
        (nx.DiGraph([(0, 1)]), {}, "to_undirected"),
        (nx.karate_club_graph(), {}, "weight 4"),
        (nx.Graph([(0, 1), (1, 1)]), {}, "loop"),
        (nx.Graph([(1, "1")]), {}, "both be called"),
        (nx.path_graph(3), {"start": {"W": [7]}}, "no vertex `7`"),
        (nx.path_graph(3), {"wrap": "files"}, "leave out `wrap=`"),
        (nx.path_graph(3), {"piece": "camel"}, "leave out `piece=`"),
    ],
)
def test_a_graph_that_cannot_be_played_on_is_refused(graph, changes, words):
    with pytest.raises(kgraph.Error, match=words):
        kgraph.Board(graph, **changes)
