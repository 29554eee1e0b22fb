"""One piece on a board, beside networkx; and designing."""

from itertools import pairwise

import kgraph
import networkx as nx
import pytest

BOARDS = [
    kgraph.Board("6x5", holes="b2 c3"),
    kgraph.Board("5x5", wrap="both", piece=(1, 3)),
    kgraph.Board("..#../...../.#...", piece="1,2+0,3"),
    kgraph.Puzzle("W.../..../...B", piece="king"),
]


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_distances_and_structure_are_those_of_the_graph(board):
    graph = board.to_networkx()
    expected = nx.shortest_path_length(graph, "a1")
    assert kgraph.distances(board, "a1") == {square: expected.get(square) for square in graph}
    farthest = max(expected, key=expected.get)
    route = kgraph.distance(board, "a1", farthest)
    paths = list(nx.all_shortest_paths(graph, "a1", farthest))
    assert route.path in paths and route.paths == len(paths)
    analysis = kgraph.analyze(board)
    assert analysis.degrees == dict(graph.degree)
    assert set(analysis.cut_squares) == set(nx.articulation_points(graph))


def test_pairs_pieces_in_the_way_and_huge_counts():
    assert kgraph.distance("infinite", (0, 0), (-1, 2)).path == [(0, 0), (-1, 2)]
    assert kgraph.distance("3x3", "a1", "b2") == kgraph.Route(None, None, 0)
    assert kgraph.distance("8/8/8/8/8/5PP1/8/6N1", "g1", "h4", avoid="pieces").distance == 4
    assert kgraph.distance("infinite", (0, 0), (0, 9), piece="wazir").paths == 1
    with pytest.raises(kgraph.Error, match="different ways"):
        kgraph.analyze("8/8/8/3q4/8/8/8/N7")
    with pytest.raises(kgraph.Error, match="off the board"):
        kgraph.distance("8x8", "a1", "k9")


def test_tours():
    board = kgraph.Board("6x6")
    squares = kgraph.tour(board, closed=True, first="c3").squares
    assert squares[0] == "c3" and sorted(squares) == sorted(board.squares)
    assert all(board.to_networkx().has_edge(*step) for step in pairwise([*squares, "c3"]))
    none = kgraph.tour("5x5", closed=True)
    assert not none and none.reason and none.stopped is None
    assert kgraph.count_tours("5x5", first="a1", last="e5").tours == 56


def test_designs_are_puzzles_of_their_length():
    pack = kgraph.design("3x4", white=2, squares=(8, 9), levels=6, length=range(10, 31))
    assert [design.level for design in pack] == [1, 2, 3, 4, 5, 6] and pack.exhaustive
    hero = kgraph.design("3x4", hero="c4", black=1, no_attack=True)
    like = kgraph.design(kgraph.Puzzle({"start": "W../.../..B", "rules": {"turns": "alternate"}}))
    for design in [*pack, hero[0], like[0]]:
        assert design.puzzle.solve().length == design.length == design.puzzle.expected
    assert like[0].puzzle.to_dict()["rules"]["turns"] == "alternate"
    for arguments in [{}, {"white": -1}, {"white": 2, "length": (-1, 3)}]:
        with pytest.raises(kgraph.Error):
            kgraph.design("3x4", **arguments)
