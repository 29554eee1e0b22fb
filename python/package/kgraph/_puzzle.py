"""`Puzzle`, the positions that arise in playing one, and the results of `verify` and `explore`."""

import json
import os
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, Unpack

from . import _native
from ._arguments import checked
from ._board import Board
from ._moves import Move, Square, Walk, joined, written
from ._reading import Changes, Source, read
from ._reports import from_report
from ._solution import Explanation, Solution
from ._views import Drawn, Format, GraphFormat, Labels, Layout, View, to_graph
from .errors import Error, ReadError

if TYPE_CHECKING:
    import networkx


@dataclass(frozen=True)
class Verdict:
    """The result of `Puzzle.verify`. It is true if the moves solve the puzzle."""

    valid: bool
    length: int | None
    """The length of the solution in the puzzle's metric, if it is valid."""
    move: int | None
    """The number of the first illegal move, counted from 1. None if all moves are legal."""
    reason: str | None
    """Why the moves are not a solution."""

    def __bool__(self) -> bool:
        return self.valid


@dataclass(frozen=True)
class Census:
    """The result of `Puzzle.explore`: a count of the positions that can be reached."""

    positions: int
    depths: list[int]
    """The number of positions at each distance from the start, exact even after an early stop."""
    complete: bool
    """Whether every reachable position was counted."""
    stopped: str | None
    """The limit that ended the work early, if one did."""
    diameter: int | None
    """If asked for and settled: the greatest distance from one position to another."""
    diameter_bounds: list[int | None] | None
    """If asked for: a lower and an upper bound on the diameter."""
    farthest: list[str] | None = field(repr=False)
    """If asked for: the diagrams of up to 100 positions at the last of the depths."""


class Puzzle(Drawn):
    """A board, a start, a goal and rules.

    `source` is one of these:

    - a diagram, a FEN, the name of a built-in puzzle, or a size such as "3x4";
    - the text or the `Path` of a puzzle file, or a dictionary with the keys of such a file;
    - a list of rows, or a numpy array, with a symbol in each cell;
    - an undirected networkx graph. Results call its vertices by their names as text, such as "0".

    These keywords change how it is read:

    - `start`: pieces for a board or graph that has none, as {"W": [0, 1]} or "W=a1,c1 B=a3,c3".
    - `goal`: another goal, as "swap", a diagram, a list of rows, or in the forms of `start`.
    - `piece`: a movement that replaces the knight's, such as "camel" or (1, 3).
    - `wrap`: the sides of the board to join, which are "files", "ranks" or "both".
    - `holes`: squares to remove.
    - `empty`, `hole`: more symbols that stand for an empty square, and for a hole.

    >>> Puzzle({"start": "B.B/.../W.W", "rules": {"metric": "plays"}}).solve().length
    7
    """

    @checked
    def __init__(self, source: Source, **changes: Unpack[Changes]) -> None:
        self._puzzle = _read_puzzle(source, changes)

    @classmethod
    def _of(cls, native: _native.Puzzle) -> Self:
        """Wraps a native object, without reading anything."""
        puzzle = cls.__new__(cls)
        puzzle._puzzle = native
        return puzzle

    @cached_property
    def _spec(self) -> Any:
        return json.loads(self._puzzle.spec())

    @property
    def title(self) -> str | None:
        title: str | None = self._spec["title"]
        return title

    @property
    def expected(self) -> int | Literal["impossible"] | None:
        """The answer that the file states in `[expect]`. It has no effect on any search."""
        expect = self._spec["expect"]
        if expect is None:
            return None
        return "impossible" if expect == "impossible" else int(expect["length"])

    @property
    def meta(self) -> dict[str, Any]:
        """A copy of the file's `[meta]`."""
        return tomllib.loads(self._spec["meta"] or "")

    @property
    def board(self) -> Board:
        return Board._of(self._puzzle.setup())

    @property
    def start(self) -> "Position":
        return Position(self._puzzle.start())

    @checked
    def solve(
        self,
        *,
        count: bool = False,
        any: bool = False,
        method: Literal["auto", "bfs", "heuristic"] = "auto",
        timeout: float | None = None,
        max_memory: int | None = None,
        threads: int | None = None,
    ) -> Solution:
        """Finds a solution and proves that it is shortest, or proves that there is none.

        With `count`, the shortest solutions are also counted. With `any`, the search stops at the
        first solution, which need not be shortest.
        """
        return Solution._of(self._puzzle.solve(method, count, any, (timeout, max_memory, threads)))

    @checked
    def explain(
        self,
        *,
        certificate: bool = False,
        timeout: float | None = None,
        max_memory: int | None = None,
        threads: int | None = None,
    ) -> Explanation:
        """Solves the puzzle, and looks for the simplest argument that no solution is shorter.

        With `certificate`, the result also has a proof that kgraph-referee can check.
        """
        return Explanation._of(*self._puzzle.explain(certificate, (timeout, max_memory, threads)))

    @checked
    def explore(
        self,
        *,
        farthest: bool = False,
        diameter: bool = False,
        timeout: float | None = None,
        max_memory: int | None = None,
        threads: int | None = None,
    ) -> Census:
        """Counts the positions at each distance from the start.

        `farthest` and `diameter` ask for the fields of `Census` that have those names.
        """
        report = self._puzzle.explore(farthest, diameter, (timeout, max_memory, threads))
        return from_report(Census, report)

    @checked
    def verify(
        self, moves: str | Solution | Iterable[str | Walk | tuple[Square, Square]]
    ) -> Verdict:
        """Checks whether moves solve the puzzle.

        The moves may also be text, in any form that `kgraph verify` reads.
        """
        if isinstance(moves, Solution):
            moves = moves.moves
        if not isinstance(moves, Iterable):
            raise TypeError(f"`moves` must be a str, a Solution or a list of moves, not {moves!r}")
        if not isinstance(moves, str):
            moves = "\n".join(map(self._line_of, moves)) or "[]"
        return from_report(Verdict, self._puzzle.verify(moves))

    def _line_of(self, move: object) -> str:
        """A move or a walk as a line of a solution."""
        if isinstance(move, str | Walk):
            return str(move)
        if not isinstance(move, Iterable):
            raise TypeError(f"each move must be a pair or a str, not {move!r}")
        names = map(written, move)
        return joined(names) if self._puzzle.setup().is_graph() else " -> ".join(names)

    def to_networkx(
        self, graph: Literal["moves", "positions", "states"] = "moves"
    ) -> "networkx.Graph[str]":
        """The graph of squares and moves, or with "positions" the graph of up to 100,000 positions.

        "states" is another name for "positions". In that graph each node is a diagram, with the
        attributes `depth`, `start`, `goal` and `solution`. It is directed when turns alternate.
        """
        return to_graph(self.export("json", graph=graph))

    @checked
    def export(
        self,
        format: GraphFormat = "dot",
        *,
        graph: Literal["moves", "positions", "states"] = "moves",
        layout: Layout = "board",
        labels: Labels = "names",
    ) -> str:
        """A graph of `to_networkx` as the text of a file, as `kgraph export` writes it.

        >>> Puzzle("four_knights").export("ncol").splitlines()[0]
        'a4 c3'
        """
        if graph not in ("moves", "positions", "states"):
            raise Error._with_one_problem(f"`graph` cannot be {graph!r}", "use moves or positions")
        if graph == "moves":
            return self.board.export(format, layout=layout, labels=labels)
        if layout != "board":
            raise Error._with_one_problem(
                "`layout` places squares, and the graph of positions has none", "leave it out"
            )
        return self._puzzle.export_positions((format, layout, labels))

    def coordinates(self) -> dict[str, tuple[float, float]]:
        """Where each square is in the untangled graph. networkx draws with this as its `pos`."""
        return self.board.coordinates()

    def to_toml(self) -> str:
        """The puzzle as the text of a puzzle file."""
        return self._puzzle.to_toml()

    def to_dict(self) -> dict[str, Any]:
        """The puzzle file as a dictionary, which can be changed and passed to `Puzzle`."""
        return tomllib.loads(self.to_toml())

    @checked
    def render(self, format: Format = "svg", view: View = "both") -> bytes:
        """Draws the puzzle without its answer, and returns the bytes of the file."""
        return self._puzzle.render((format, view))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.to_toml() == other.to_toml()

    def __hash__(self) -> int:
        return hash(self.to_toml())

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.to_toml(),)

    def __repr__(self) -> str:
        return f"<Puzzle {self.start}>"


@checked
def load(path: str | os.PathLike[str], **changes: Unpack[Changes]) -> Puzzle:
    """Reads a file, in whatever encoding it was saved, or else the built-in puzzle of that name."""
    file = Path(path)
    is_built_in = not file.suffix and not file.is_file() and _native.built_in(str(path))
    return Puzzle._of(_read_puzzle(str(path) if is_built_in else file, changes))


def _read_puzzle(source: Source, changes: Changes) -> _native.Puzzle:
    """Reads a source that must be a puzzle, and not only a board."""
    _, puzzle = read(source, changes, needs_puzzle=True)
    if puzzle is None:
        raise ReadError._with_one_problem(
            f"{source} is a board with no pieces",
            'put some on it, as in start="W=a1 B=c3", or use kgraph.Board',
        )
    return puzzle


class Position(Drawn):
    """Where the pieces stand after some legal moves. It is immutable, and prints as a diagram.

    On a graph it prints as a list of each symbol's vertices, such as `W=a,b B=f,g`.

    Positions are equal if they have the same symbols on the same squares, and the same colour to
    move.

    >>> print(Puzzle("B.B/.../W.W").start.play("a1-b3"))
    BWB/.../..W
    """

    def __init__(self, position: _native.Position) -> None:
        self._position = position

    @property
    def pieces(self) -> dict[str, str]:
        """The symbol on each occupied square."""
        return dict(self._position.pieces())

    @property
    def turn(self) -> str | None:
        """The colour that must move, if one must."""
        return self._position.turn()

    @property
    def length(self) -> int:
        """The length of the moves so far, in the puzzle's metric."""
        return self._position.length()

    @property
    def is_goal(self) -> bool:
        return self._position.is_goal()

    def legal_moves(self) -> list[Move]:
        return [Move(*step) for step in self._position.legal_moves()]

    @checked
    def play(self, move: str | tuple[Square, Square]) -> "Position":
        """The position after a move. An illegal move raises an `Error` that gives the reason."""
        if isinstance(move, str):
            return Position(self._position.played(move))
        origin, target = move
        return Position(self._position.played((written(origin), written(target))))

    def to_puzzle(self) -> Puzzle:
        """The puzzle of reaching the same goal from here."""
        return Puzzle._of(self._position.to_puzzle())

    def render(self, format: Format = "svg", view: View = "board") -> bytes:
        """Draws the position, and returns the bytes of the file."""
        return self.to_puzzle().render(format, view)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and (str(self), self.turn) == (str(other), other.turn)

    def __hash__(self) -> int:
        return hash((str(self), self.turn))

    def __str__(self) -> str:
        return self._position.diagram()

    def __repr__(self) -> str:
        return f"<Position {self}>"
