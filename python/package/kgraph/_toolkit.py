"""Questions about one piece on a board: distances, the structure of its move graph, and tours.

The piece is the one given as `piece`. Without that argument it is the one type of piece that stands
on the board, or else a knight. Other pieces are ignored unless `avoid` is given, and so are a
puzzle's rules.
"""

import json
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal, TypeAlias

from . import _native
from ._arguments import checked
from ._board import Board
from ._moves import PieceName, Square, written, written_or_none
from ._puzzle import Puzzle
from ._reading import Source, is_size, read
from ._reports import big_int, from_report
from ._views import DrawnResult, Format

BoardLike: TypeAlias = Board | Puzzle | Source | int
Avoid: TypeAlias = Literal["pieces", "attacks"]


def setup_of(board: BoardLike) -> _native.Setup:
    """The native board with its pieces, from any of the forms in which a board can be given."""
    if isinstance(board, Puzzle):
        board = board.board
    elif isinstance(board, int):
        board = Board(board)
    if isinstance(board, Board):
        return board._setup
    return read(board, {}, needs_puzzle=False)[0]


def _board_or_name(board: BoardLike) -> _native.Setup | str:
    """Like `setup_of`, but keeps a size, "infinite" or "quarter" as text.

    Distances can be computed on such boards even when they are too large to build.
    """
    is_named = isinstance(board, str) and (is_size(board) or board in ("infinite", "quarter"))
    return str(board) if is_named else setup_of(board)


def _in_form_of(origin: Square, name: str, board: _native.Setup | str) -> Square:
    """A square from a report, as a pair if `origin` is a pair on a grid, and otherwise by name."""
    if isinstance(origin, str) or (not isinstance(board, str) and board.is_graph()):
        return name
    file, rank = name.split(",")
    return int(file), int(rank)


@dataclass(frozen=True)
class Route:
    """The result of `distance`: the shortest paths from one square to another."""

    distance: int | None
    """The number of moves, or None if the target cannot be reached."""
    path: list[Square] | None
    """One shortest path. It is left out if it has more than 100,000 moves."""
    paths: int | None
    """The number of shortest paths.

    It is left out if they have more than 10,000 moves, or cover millions of squares.
    """


@checked
def distance(
    board: BoardLike,
    origin: Square,
    target: Square,
    *,
    piece: PieceName | None = None,
    avoid: Avoid | None = None,
) -> Route:
    """Finds the shortest paths between two squares.

    The board may also be "infinite", or "quarter" for an endless board with one corner.

    With `avoid="pieces"`, the piece on `origin` may not land on another piece. With
    `avoid="attacks"`, it may not land on a square that an enemy attacks either.

    >>> distance("8x8", "a1", "h8").distance
    6
    """
    ends = written(origin), written(target)
    ground = _board_or_name(board)
    report = json.loads(_native.distance(ground, *ends, written_or_none(piece), avoid))
    path = report["path"] and [_in_form_of(origin, name, ground) for name in report["path"]]
    return Route(report["distance"], path, big_int(report["paths"]))


@checked
def distances(
    board: BoardLike, origin: Square, *, piece: PieceName | None = None, avoid: Avoid | None = None
) -> dict[Square, int | None]:
    """The distance from `origin` to every square, or None for one that cannot be reached."""
    ground = _board_or_name(board)
    report = _native.distances(ground, written(origin), written_or_none(piece), avoid)
    by_name = json.loads(report)["distances"]
    return {_in_form_of(origin, name, ground): moves for name, moves in by_name.items()}


@dataclass(frozen=True)
class Zone:
    """A group of pieces that can change places only with one another."""

    pieces: list[str]
    """The squares that they start on."""
    squares: list[str]
    """The squares that they can reach. Zones may share some."""
    freedom: Literal["stuck", "rotation", "even", "exceptional", "any"]
    """The orders that they can reach: their own, its rotations, a half, a sixth, or all."""


@dataclass(frozen=True)
class Analysis:
    """The result of `analyze`. A quantity is None if a limit was reached before it was settled."""

    squares: int
    edges: int
    components: int
    tree: bool
    bipartite: bool
    girth: int | None
    """The length of a shortest cycle, or None if there is no cycle."""
    diameter: int | None
    """None if the graph is not connected, as are `radius`, `wiener_index` and `centre`."""
    radius: int | None
    wiener_index: int | None
    """The sum of the distances between all pairs of squares."""
    centre: list[str] | None
    independence_number: int | None
    """The most pieces that do not attack each other."""
    domination_number: int | None
    """If asked for: the fewest pieces that stand on or attack every square."""
    stopped: str | None
    cut_squares: list[str] = field(repr=False)
    """The squares whose removal would split their component."""
    bridges: list[list[str]] = field(repr=False)
    dead_ends: list[str] = field(repr=False)
    """The squares that have exactly one move."""
    symmetries: list[str] = field(repr=False)
    degrees: dict[str, int] = field(repr=False)
    betweenness: dict[str, float] | None = field(repr=False)
    independent_set: list[str] = field(repr=False)
    """The largest set found of squares that do not attack each other."""
    independence_bound: int = field(repr=False)
    """No independent set is larger than this."""
    dominating_set: list[str] | None = field(repr=False)
    """If asked for: the smallest set found whose pieces stand on or attack every square."""
    domination_bound: int | None = field(repr=False)
    """If asked for: no dominating set is smaller than this."""
    zones: list[Zone] | None = field(default=None, repr=False)
    """The zones of the pieces. There are none unless all pieces move along this graph."""


@checked
def analyze(
    board: BoardLike,
    *,
    piece: PieceName | None = None,
    domination: bool = False,
    timeout: float | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
) -> Analysis:
    """Describes the structure of the move graph, on a board of up to 40,000 squares."""
    limits = timeout, max_memory, threads
    report = setup_of(board).analyze(written_or_none(piece), domination, limits)
    zones = json.loads(report)["zones"]
    return replace(from_report(Analysis, report), zones=zones and [Zone(**zone) for zone in zones])


@dataclass(frozen=True)
class Tour(DrawnResult):
    """The result of `tour`. It is true if a tour was found."""

    squares: list[str] | None
    """The squares in the order in which they are visited."""
    reason: str | None
    """Why there is no tour. This is a proof unless the search was `stopped`."""
    stopped: str | None

    def render(self, format: Format = "svg") -> bytes:
        """Draws the tour, and returns the bytes of the file."""
        return self._picture(format, "board")

    def __bool__(self) -> bool:
        return self.squares is not None


@dataclass(frozen=True)
class TourCount:
    """The result of `count_tours`."""

    tours: int | None
    """Open tours count as directed paths, and closed ones as undirected cycles."""
    stopped: str | None


def _tour_arguments(
    closed: bool, first: Square | None, last: Square | None, piece: PieceName | None
) -> dict[str, Any]:
    words = {"first": first, "last": last, "piece": piece}
    return {"closed": closed} | {key: written_or_none(word) for key, word in words.items()}


@checked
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
    """Finds a way to visit every square once, or says why there is none.

    A `closed` tour ends one move away from its start. `first` and `last` fix the tour's ends.
    """
    setup = setup_of(board)
    wanted = _tour_arguments(closed, first, last, piece)
    report = json.loads(setup.tour(wanted, False, (timeout, max_memory, threads)))
    found = Tour(report["tour"], report.get("reason"), report.get("stopped"))
    return found._drawn_by(partial(setup.render_tour, report["tour"], wanted)) if found else found


@checked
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
    wanted = _tour_arguments(closed, first, last, piece)
    report = json.loads(setup_of(board).tour(wanted, True, (timeout, max_memory, threads)))
    return TourCount(big_int(report["tours"]), report.get("stopped"))
