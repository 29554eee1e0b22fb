"""A program that uses the second release's Python package. `python/tests/` runs it."""

import pickle
from pathlib import Path

import kgraph

FILES = Path(__file__).parent / "files"

puzzle = kgraph.load(FILES / "four_knights.toml")
assert (puzzle.title, puzzle.expected, puzzle.meta) == ("Four knights", 40, {})
assert (puzzle.board.files, puzzle.board.ranks, len(puzzle.board.squares)) == (4, 4, 10)
assert kgraph.Puzzle(puzzle.to_toml()) == puzzle == kgraph.Puzzle(puzzle.to_dict())
assert pickle.loads(pickle.dumps(puzzle)) == puzzle

solution = puzzle.solve(timeout=60, max_memory=1 << 30, threads=1)
assert (solution.status, solution.length, solution.lower_bound) == ("optimal", 40, 40)
assert isinstance(solution.moves[0], kgraph.Move) and isinstance(solution.walks[0], kgraph.Walk)
assert puzzle.verify(solution) and puzzle.verify((FILES / "four_knights.txt").read_text("utf-8"))
assert not puzzle.verify(["b4-c2"])
assert solution.render("png").startswith(b"\x89PNG")
assert puzzle.render("svg", view="states").startswith(b"<svg")

position = puzzle.start.play("b4-c2")
assert (position.length, position.is_goal, position.turn) == (1, False, None)
assert position.pieces["c2"] == "W" and len(position.legal_moves()) == 2
assert position.to_puzzle().solve().length in (39, 41)

assert puzzle.explain().covered == 40
assert puzzle.explore().positions == len(puzzle.to_networkx("positions")) == 1260
assert puzzle.to_networkx().number_of_edges() == 9
assert kgraph.analyze(puzzle).diameter == 8

assert kgraph.distance("infinite", (0, 0), (100, 7)).distance == 51
assert kgraph.distance(kgraph.Board("8x8", wrap="both"), "a1", "h8").distance == 2
assert kgraph.distances("4x4", "a1")["d4"] == 2
assert len(kgraph.tour("6x6", closed=True).squares) == 36
assert kgraph.count_tours("5x5").tours == 1728
assert kgraph.design("3x4", white=3, black=3)[0].length == 26

try:
    kgraph.Puzzle("B.B/../W.W")
except kgraph.ReadError as error:
    assert isinstance(error, kgraph.Error) and error.message and error.help and error.problems
else:
    raise AssertionError("a short row was accepted")
