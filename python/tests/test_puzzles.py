"""Puzzles as a Python user meets them."""

import dataclasses
import datetime
import json
import pickle
import random
import xml.etree.ElementTree as ET
from pathlib import Path

import kgraph
import networkx as nx
import pytest

PUZZLES = Path(__file__).parents[2] / "puzzles"
FOUR_KNIGHTS = ".W.W/.B.#/#..#/##B#"
GUARINI = "B.B/.../W.W"


@pytest.mark.parametrize("name", ["guarini", "guarini_plays", "four_knights", "six_knights_3x4"])
def test_files_have_the_lengths_that_they_expect(name):
    puzzle = kgraph.load(PUZZLES / f"{name}.toml")
    solution = puzzle.solve()
    assert (solution.status, solution.length) == ("optimal", puzzle.expected)
    assert puzzle.verify(solution).length == solution.length
    position = puzzle.start
    for move in solution.moves:
        assert move in position.legal_moves() and not position.is_goal
        position = position.play(move)
    assert position.is_goal and position.length == solution.length


def test_every_form_gives_the_same_puzzle(tmp_path):
    path = tmp_path / "saved.toml"
    path.write_text(f"start = '{GUARINI}'\r\n", encoding="utf-16")
    lists = {
        "board": {"size": "3x3"},
        "start": {"W": ("a1", "c1"), "B": ["a3", "c3"]},
        "goal": None,
    }
    puzzle = kgraph.Puzzle(GUARINI)
    for source in ["B . B\n. . .\nW . W", path, lists, puzzle.to_toml(), puzzle.to_dict()]:
        assert kgraph.Puzzle(source) == puzzle
    assert kgraph.load(str(path)) == pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert kgraph.Puzzle("BoB/oXo/WoW", empty="o", hole="X") == kgraph.Puzzle(
        GUARINI, holes=[(2, 2)]
    )


def test_meta_comes_back_as_it_went_in():
    meta = {"stars": 3, "made": datetime.date(2026, 1, 2), "hints": [{"cost": 0.5, "free": True}]}
    assert kgraph.Puzzle({"start": GUARINI, "meta": meta}).meta == meta
    assert kgraph.Puzzle(GUARINI).meta == {}


def test_errors_have_a_place_and_a_fix():
    with pytest.raises(kgraph.ReadError) as caught:
        kgraph.Puzzle(f"start = '{GUARINI}'\n[rules]\n  metrik = 'plays'")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, error.column, error.help) == (3, 3, "did you mean `metric`?")
    assert "metrik = 'plays'" in str(error)
    with pytest.warns(kgraph.ReadWarning, match="no effect") as warned:
        kgraph.Puzzle({"start": GUARINI, "rules": {"turns": "any", "first": "white"}})
    assert warned[0].filename == __file__


def itself():
    loop = {}
    loop["meta"] = loop
    return loop


@pytest.mark.parametrize(
    ("attempt", "kind", "words"),
    [
        (lambda: kgraph.Puzzle("8x8"), kgraph.ReadError, "no pieces"),
        (lambda: kgraph.Puzzle("my.toml"), kgraph.ReadError, "kgraph.load"),
        (lambda: kgraph.Puzzle("WW./..B"), kgraph.ReadError, "equal armies"),
        (lambda: kgraph.Puzzle({"start": {1, 2}}), kgraph.Error, "is a set"),
        (lambda: kgraph.Puzzle(itself()), kgraph.Error, "too deeply"),
        (lambda: kgraph.Puzzle(GUARINI, wrap="round"), kgraph.Error, "`ranks`"),
        (lambda: kgraph.Puzzle(GUARINI, warp="both"), TypeError, "warp"),
        (lambda: kgraph.Puzzle(3), TypeError, "not int"),
        (lambda: kgraph.load("missing.toml"), FileNotFoundError, "missing"),
        (lambda: kgraph.Puzzle(GUARINI).solve(timeout=-1), kgraph.Error, "seconds"),
        (lambda: kgraph.Puzzle(GUARINI).solve(threads=0), kgraph.Error, "1,024"),
        (lambda: kgraph.Puzzle(GUARINI).solve(max_memory=-1), kgraph.Error, "bytes"),
        (lambda: kgraph.Puzzle(GUARINI).solve(method="dfs"), kgraph.Error, "heuristic"),
        (lambda: kgraph.Puzzle(GUARINI).start.play("a1-a2"), kgraph.Error, "cannot go"),
        (lambda: kgraph.Puzzle(GUARINI).verify("a1-b3 what"), kgraph.ReadError, "what"),
        (lambda: kgraph.Board("5000x5000"), kgraph.TooLargeError, "4096"),
    ],
)
def test_bad_input_is_refused(attempt, kind, words):
    with pytest.raises(kind, match=words):
        attempt()


@pytest.mark.parametrize(
    "rules", [{}, {"turns": "alternate", "first": "white"}, {"no_attack": True}]
)
def test_the_graph_of_positions_is_that_of_playing_every_move(rules):
    rng = random.Random(1)
    compared = 0
    while compared < 5:
        cells = rng.sample("WWBB##......", 12)
        start = "/".join("".join(cells[row : row + 3]) for row in range(0, 12, 3))
        try:
            puzzle = kgraph.Puzzle({"start": start, "rules": rules})
        except kgraph.ReadError:
            continue
        played = nx.DiGraph()
        played.add_node(puzzle.start)
        waiting = [puzzle.start]
        while waiting:
            position = waiting.pop()
            for after in map(position.play, position.legal_moves()):
                waiting += [after] if after not in played else []
                played.add_edge(position, after)
        graph = puzzle.to_networkx("positions")
        depths = nx.shortest_path_length(played, puzzle.start)
        assert graph.is_directed() == ("turns" in rules)
        assert graph.to_directed().number_of_edges() == played.number_of_edges()
        assert sorted(depth for _, depth in graph.nodes(data="depth")) == sorted(depths.values())
        shortest = min((depth for at, depth in depths.items() if at.is_goal), default=None)
        assert puzzle.solve().length == shortest
        assert puzzle.explore().positions == len({str(position) for position in played})
        compared += 1


def test_results_have_attributes():
    puzzle = kgraph.Puzzle(FOUR_KNIGHTS)
    explanation = puzzle.explain(certificate=True)
    assert explanation.covered == explanation.solution.length == 40
    assert json.loads(explanation.certificate)["length"] == 40
    paths = puzzle.to_networkx("positions")
    ends = [next(name for name, flag in paths.nodes(data=key) if flag) for key in ("start", "goal")]
    census = puzzle.explore(diameter=True, farthest=True)
    assert census.diameter == nx.diameter(paths, usebounds=True)
    assert len(census.farthest) == census.depths[-1]
    ways = {ends[0]: 1}
    for name, depth in sorted(paths.nodes(data="depth"), key=lambda node: node[1])[1:]:
        ways[name] = sum(ways[near] for near in paths[name] if paths.nodes[near]["depth"] < depth)
    assert puzzle.solve(count=True).count == ways[ends[1]]

    verdict = puzzle.verify(["d4-c2", ((2, 4), (3, 2))])
    assert not verdict and verdict.move == 2 and "c2 is taken" in verdict.reason
    assert not puzzle.verify([])
    assert pickle.loads(pickle.dumps(explanation)) == explanation
    assert dataclasses.asdict(explanation)["solution"]["length"] == 40
    stuck = kgraph.Puzzle("WB.").solve()
    assert (stuck.status, stuck.length, stuck.moves) == ("impossible", None, ()) and stuck.reason


def test_pictures_are_svg_in_which_a_title_stays_text():
    puzzle = kgraph.Puzzle({"title": "<script>&", "start": FOUR_KNIGHTS})
    shown = [
        puzzle,
        puzzle.start,
        puzzle.board,
        puzzle.solve(),
        puzzle.explain(),
        kgraph.tour("5x5"),
    ]
    for thing in shown:
        picture = thing._repr_svg_()
        assert ET.fromstring(picture).tag.endswith("svg") and "<script" not in picture
    assert puzzle.render("png").startswith(b"\x89PNG")
    assert kgraph.Board("200x200")._repr_svg_() is None
