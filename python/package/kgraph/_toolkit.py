"""Questions about one piece on a board.

The piece is the one given as `piece`; or else the one sort that stands on the board; or else a
knight. Other pieces, and a puzzle's rules, play no part unless `avoid` says so.
"""

import json
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, TypeAlias

from . import _native
from ._board import Board
from ._moves import PieceName, Square, written, written_or_none
from ._puzzle import Puzzle
from ._reading import Source, is_size, read
from ._reports import big, from_report
from ._views import DrawnResult, Format

BoardLike: TypeAlias = Board | Puzzle | Source | int
Avoid: TypeAlias = Literal["pieces", "attacks"]


def setup_of(board: BoardLike) -> _native.Setup:
    if isinstance(board, Puzzle):
        board = board.board
    elif isinstance(board, int):
        board = Board(board)
    if isinstance(board, Board):
        return board._setup
    return read(board, {}, needs_puzzle=False, depth=4)[0]


def _ground(board: BoardLike) -> _native.Setup | str:
    is_named = isinstance(board, str) and (is_size(board) or board in ("infinite", "quarter"))
    return str(board) if is_named else setup_of(board)


def _like(origin: Square, name: str) -> Square:
    """A square in the form that `origin` was given in."""
    if isinstance(origin, str):
        return name
    file, rank = name.split(",")
    return int(file), int(rank)


@dataclass(frozen=True)
class Route:
    """The shortest ways from one square to another."""

    distance: int | None
    """None if there is no way."""
    path: list[Square] | None
    """One of them; left out beyond 100,000 moves."""
    paths: int | None
    """Their number; left out beyond 10,000 moves, or if they cover millions of squares."""


def distance(
    board: BoardLike,
    origin: Square,
    target: Square,
    *,
    piece: PieceName | None = None,
    avoid: Avoid | None = None,
) -> Route:
    """The way between two squares. The board may also be "infinite" or "quarter".

    With `avoid`, the piece on `origin` keeps off the other "pieces", or off its enemies' "attacks"
    too.

    >>> distance("8x8", "a1", "h8").distance
    6
    """
    ends = written(origin), written(target)
    report = json.loads(_native.distance(_ground(board), *ends, written_or_none(piece), avoid))
    path = report["path"] and [_like(origin, name) for name in report["path"]]
    return Route(report["distance"], path, big(report["paths"]))


def distances(
    board: BoardLike, origin: Square, *, piece: PieceName | None = None, avoid: Avoid | None = None
) -> dict[Square, int | None]:
    """The distance to every square, or None where there is no way."""
    report = _native.distances(_ground(board), written(origin), written_or_none(piece), avoid)
    by_name = json.loads(report)["distances"]
    return {_like(origin, name): moves for name, moves in by_name.items()}


@dataclass(frozen=True)
class Analysis:
    """The structure of a move graph. What a limit has left unsettled is None."""

    squares: int
    edges: int
    components: int
    tree: bool
    bipartite: bool
    girth: int | None
    """None without a cycle."""
    diameter: int | None
    """None if it is not connected, as are the next three."""
    radius: int | None
    wiener_index: int | None
    centre: list[str] | None
    independence_number: int | None
    """The most pieces that do not attack each other."""
    domination_number: int | None
    """If asked for: the fewest pieces that stand on or attack every square."""
    stopped: str | None
    cut_squares: list[str] = field(repr=False)
    bridges: list[list[str]] = field(repr=False)
    dead_ends: list[str] = field(repr=False)
    symmetries: list[str] = field(repr=False)
    degrees: dict[str, int] = field(repr=False)
    betweenness: dict[str, float] | None = field(repr=False)
    independent_set: list[str] = field(repr=False)
    independence_bound: int = field(repr=False)
    dominating_set: list[str] | None = field(repr=False)
    domination_bound: int | None = field(repr=False)


def analyze(
    board: BoardLike,
    *,
    piece: PieceName | None = None,
    domination: bool = False,
    timeout: float | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
) -> Analysis:
    """Describes the move graph of up to 40,000 squares."""
    limits = timeout, max_memory, threads
    return from_report(
        Analysis, setup_of(board).analyze(written_or_none(piece), domination, limits)
    )


@dataclass(frozen=True)
class Tour(DrawnResult):
    """A tour, or why there is none. It is true if one was found."""

    squares: list[str] | None
    reason: str | None
    """It is a proof unless the search was `stopped`."""
    stopped: str | None

    def render(self, format: Format = "svg") -> bytes:
        """The tour, as the bytes of a file."""
        return self._picture(format, "board")

    def __bool__(self) -> bool:
        return self.squares is not None


@dataclass(frozen=True)
class TourCount:
    tours: int | None
    """Open tours count as directed paths, and closed ones as undirected cycles."""
    stopped: str | None


def _wanted(
    closed: bool, first: Square | None, last: Square | None, piece: PieceName | None
) -> dict[str, Any]:
    words = {"first": first, "last": last, "piece": piece}
    return {"closed": closed} | {key: written_or_none(word) for key, word in words.items()}


def tour(
    board: BoardLike,
    *,
    closed: bool = False,
    first: Square | None = None,
    last: Square | None = None,
    piece: PieceName | None = None,
    timeout: float | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
) -> Tour:
    """Finds a way to visit every square once, or says why there is none."""
    setup = setup_of(board)
    wanted = _wanted(closed, first, last, piece)
    report = json.loads(setup.tour(wanted, False, (timeout, max_memory, threads)))
    found = Tour(report["tour"], report.get("reason"), report.get("stopped"))
    return found._drawn_by(partial(setup.render_tour, report["tour"], wanted)) if found else found


def count_tours(
    board: BoardLike,
    *,
    closed: bool = False,
    first: Square | None = None,
    last: Square | None = None,
    piece: PieceName | None = None,
    timeout: float | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
) -> TourCount:
    """Counts the tours. Time and memory grow steeply with the board's shorter side."""
    wanted = _wanted(closed, first, last, piece)
    report = json.loads(setup_of(board).tour(wanted, True, (timeout, max_memory, threads)))
    return TourCount(big(report["tours"]), report.get("stopped"))
