"""Puzzles and their positions."""

import json
import os
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, Unpack

from . import _native
from ._board import Board
from ._moves import Move, Square, written
from ._reading import Changes, Source, read
from ._reports import from_report
from ._solution import Explanation, Solution
from ._views import Drawn, Format, View, to_graph
from .errors import Error, ReadError

if TYPE_CHECKING:
    import networkx


@dataclass(frozen=True)
class Verdict:
    """Whether some moves solve a puzzle. It is true if they do."""

    valid: bool
    length: int | None
    move: int | None
    """The number of the first illegal move, from 1."""
    reason: str | None

    def __bool__(self) -> bool:
        return self.valid


@dataclass(frozen=True)
class Census:
    """The positions that can be reached."""

    positions: int
    depths: list[int]
    """How many there are at each distance from the start. They are exact even if it was stopped."""
    complete: bool
    stopped: str | None
    diameter: int | None
    """If asked for and settled: the greatest distance from one position to another."""
    diameter_bounds: list[int | None] | None
    farthest: list[str] | None = field(repr=False)
    """If asked for: up to 100 diagrams of the deepest layer."""


class Puzzle(Drawn):
    """A diagram, a FEN, the text or `Path` of a file, or a dictionary with a file's keys.

    >>> Puzzle({"start": "B.B/.../W.W", "rules": {"metric": "plays"}}).solve().length
    7
    """

    def __init__(self, source: Source, **changes: Unpack[Changes]) -> None:
        self._puzzle = _posed(source, changes)

    @classmethod
    def _of(cls, native: _native.Puzzle) -> Self:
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
        """The file's `[expect]`. No search looks at it."""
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
        """Finds a shortest solution and proves it so, or proves that there is none.

        `count` counts the shortest solutions too, and `any` stops at the first solution.
        """
        return Solution._of(self._puzzle.solve(method, count, any, (timeout, max_memory, threads)))

    def explain(
        self,
        *,
        certificate: bool = False,
        timeout: float | None = None,
        max_memory: int | None = None,
        threads: int | None = None,
    ) -> Explanation:
        """Solves it, and looks for the simplest argument that there is no shorter solution."""
        return Explanation._of(*self._puzzle.explain(certificate, (timeout, max_memory, threads)))

    def explore(
        self,
        *,
        farthest: bool = False,
        diameter: bool = False,
        timeout: float | None = None,
        max_memory: int | None = None,
        threads: int | None = None,
    ) -> Census:
        """Counts the positions at each distance from the start."""
        report = self._puzzle.explore(farthest, diameter, (timeout, max_memory, threads))
        return from_report(Census, report)

    def verify(self, moves: str | Solution | Iterable[str | tuple[Square, Square]]) -> Verdict:
        """Replays moves, or text in any form that `kgraph verify` reads."""
        if isinstance(moves, Solution):
            moves = moves.moves
        if not isinstance(moves, str):
            lines = (
                move if isinstance(move, str) else " -> ".join(map(written, move)) for move in moves
            )
            moves = "\n".join(lines) or "[]"
        return from_report(Verdict, self._puzzle.verify(moves))

    def to_networkx(
        self, graph: Literal["moves", "positions", "states"] = "moves"
    ) -> "networkx.Graph[str]":
        """The graph of squares and moves, or that of up to 100,000 positions ("states" too).

        Positions are diagrams, with `depth`, `start`, `goal` and `solution`. Their graph is
        directed when turns alternate.
        """
        if graph not in ("moves", "positions", "states"):
            raise Error._of(f"`graph` cannot be {graph!r}", "use moves or positions")
        return (
            self.board.to_networkx()
            if graph == "moves"
            else to_graph(self._puzzle.positions_graph())
        )

    def to_toml(self) -> str:
        """The text of a file."""
        return self._puzzle.to_toml()

    def to_dict(self) -> dict[str, Any]:
        """That file as a dictionary, to change and make another `Puzzle` of."""
        return tomllib.loads(self.to_toml())

    def render(self, format: Format = "svg", view: View = "both") -> bytes:
        """The puzzle without its answer, as the bytes of a file."""
        return self._puzzle.render((format, view))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.to_toml() == other.to_toml()

    def __hash__(self) -> int:
        return hash(self.to_toml())

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.to_toml(),)

    def __repr__(self) -> str:
        return f"<Puzzle {self.start}>"


def load(path: str | os.PathLike[str], **changes: Unpack[Changes]) -> Puzzle:
    """Reads a puzzle file, in whatever encoding it was saved."""
    return Puzzle._of(_posed(Path(path), changes))


def _posed(source: Source, changes: Changes) -> _native.Puzzle:
    _, puzzle = read(source, changes, needs_puzzle=True, depth=4)
    if puzzle is None:
        raise ReadError._of(
            f"{source} is a board with no pieces",
            "draw them, as in B.B/.../W.W, or use kgraph.Board",
        )
    return puzzle


class Position(Drawn):
    """Where the pieces stand after some legal moves. It never changes, and prints as a diagram.

    Two are equal if the same symbols stand on the same squares, and the same colour is to move.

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
        """Of the moves so far, in the puzzle's metric."""
        return self._position.length()

    @property
    def is_goal(self) -> bool:
        return self._position.is_goal()

    def legal_moves(self) -> list[Move]:
        return [Move(*step) for step in self._position.legal_moves()]

    def play(self, move: str | tuple[Square, Square]) -> "Position":
        """The position after a move. Raises `Error`, with the reason, if it is illegal."""
        if isinstance(move, str):
            return Position(self._position.played(move))
        origin, target = move
        return Position(self._position.played((written(origin), written(target))))

    def to_puzzle(self) -> Puzzle:
        """The puzzle of reaching the same goal from here."""
        return Puzzle._of(self._position.to_puzzle())

    def render(self, format: Format = "svg", view: View = "board") -> bytes:
        """The position, as the bytes of a file."""
        return self.to_puzzle().render(format, view)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and (str(self), self.turn) == (str(other), other.turn)

    def __hash__(self) -> int:
        return hash((str(self), self.turn))

    def __str__(self) -> str:
        return self._position.diagram()

    def __repr__(self) -> str:
        return f"<Position {self}>"
