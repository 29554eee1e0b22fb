"""`design`, which finds the hardest puzzles on a board or makes a pack of levels."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias, overload

from . import _native
from ._arguments import checked
from ._moves import PieceName, Square, written, written_or_none
from ._puzzle import Puzzle
from ._reports import big_int
from ._toolkit import BoardLike, setup_of
from ._views import Drawn, Format, View
from .errors import Error

Span: TypeAlias = int | tuple[int, int] | range
"""One number, a pair of the least and the greatest allowed, or a `range`."""


@dataclass(frozen=True)
class Design(Drawn):
    """A designed puzzle, with the proved length of its shortest solution.

    The fields after `length` are None unless `levels` were asked for.
    """

    puzzle: Puzzle
    length: int
    level: int | None
    """The number of the level, counted from 1."""
    away: int | None
    """How many moves lead away from the goal. With the length, this estimates the difficulty."""
    spare_squares: list[str] | None
    """The empty squares that could each be removed without changing the length."""
    spare_pieces: list[str] | None
    """The squares of the pieces that could each be removed without changing the length."""
    contiguous: bool | None
    """Whether the board's squares are all joined side to side."""
    distinct: int | None
    """The number of distinct shortest solutions, if `design` was given `distinct`."""

    def render(self, format: Format = "svg", view: View = "both") -> bytes:
        """Draws the puzzle, and returns the bytes of the file."""
        return self.puzzle.render(format, view)


@dataclass(frozen=True)
class Designs(Sequence[Design]):
    """The puzzles that `design` found, hardest first. Levels come easiest first instead."""

    designs: tuple[Design, ...]
    exhaustive: bool
    """Whether every placement was tried."""
    stopped: str | None
    """The limit that ended the search early, if one did."""

    @overload
    def __getitem__(self, index: int) -> Design: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Design, ...]: ...
    def __getitem__(self, index: int | slice) -> Design | tuple[Design, ...]:
        return self.designs[index]

    def __len__(self) -> int:
        return len(self.designs)


def _inclusive_range(span: Span | None) -> tuple[int, int] | None:
    """The least and the greatest number of a span."""
    if isinstance(span, range):
        if span.step != 1 or not span:
            raise Error._with_one_problem(
                f"{span} is empty or has a step", "give a range such as range(10, 31)"
            )
        return span[0], span[-1]
    return (span, span) if isinstance(span, int) else span


@checked
def design(
    board: BoardLike,
    *,
    white: int | None = None,
    black: int | None = None,
    piece: PieceName | None = None,
    labelled: bool = False,
    hero: bool | Square = False,
    metric: Literal["moves", "plays"] | None = None,
    turns: Literal["any", "alternate"] | None = None,
    first: Literal["white", "black"] | None = None,
    no_attack: bool | None = None,
    squares: Span | None = None,
    contiguous: bool = False,
    top: int = 5,
    levels: int | None = None,
    length: Span | None = None,
    distinct: Span | None = None,
    unique: bool = False,
    seed: int = 0,
    timeout: float | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
) -> Designs:
    """Finds the hardest puzzles on a board of up to 64 squares, as `kgraph design` does.

    These say what to place. Without `white`, `black` or `hero`, `board` must be a `Puzzle`, and its
    pieces, goal and rules are used.

    - `white`, `black`: the size of each army. In a swap, one given alone sets both.
    - `piece`: how the pieces move, if not as knights.
    - `labelled`: number the pieces, so that W1 must change places with B1, and so on.
    - `hero`: instead of a swap, one more white piece must reach this square. With True, the search
      chooses the square.
    - `metric`, `turns`, `first`, `no_attack`: the rules, as in a puzzle file.

    These say what to look for:

    - `squares`: also choose the board, as a connected part with this number of squares.
    - `contiguous`: choose only boards whose squares are all joined side to side.
    - `top`: how many of the hardest puzzles to return.
    - `levels`: return this number of puzzles of rising difficulty instead.
    - `length`, `distinct`: keep only puzzles with this length, or with this number of distinct
      shortest solutions.
    - `unique`: keep only puzzles with one shortest solution, not counting its reverse.
    - `seed`: decides where a local search starts, and which of equally good levels are taken.

    >>> design("3x4", white=3)[0].length
    26
    """
    # The vertex 0 of a graph is a target, although it is false.
    has_hero = hero is not False and hero != ""
    has_armies = has_hero or white is not None or black is not None
    # The puzzle whose pieces, goal and rules are used, if no armies are given.
    model = board._puzzle if isinstance(board, Puzzle) and not has_armies else None
    if not has_armies and (model is None or labelled or piece is not None):
        raise Error._with_one_problem(
            "the pieces to place are not given",
            "say how many, as in white=2; or give a Puzzle alone",
        )
    if has_hero and labelled:
        raise Error._with_one_problem(
            "a hero's puzzle is no labelled swap", "leave out one of the two"
        )
    # An army whose size is not given matches the other army, or is empty beside a hero.
    default_count = 0 if has_hero else white or black or 0
    arguments = {
        "white": default_count if white is None else white,
        "black": default_count if black is None else black,
        "piece": written_or_none(piece),
        "labelled": labelled,
        "has_hero": has_hero,
        "target": None if isinstance(hero, bool) else written(hero),
        "metric": metric,
        "turns": turns,
        "first": first,
        "no_attack": no_attack,
        "squares": _inclusive_range(squares),
        "contiguous": contiguous,
        "top": top,
        "levels": levels,
        "length": _inclusive_range(length),
        "distinct": _inclusive_range(distinct),
        "unique": unique,
        "seed": seed,
    }
    for name, value in arguments.items():
        numbers = value if isinstance(value, tuple) else (value,)
        if any(isinstance(number, int) and not 0 <= number < 2**64 for number in numbers):
            raise Error._with_one_problem(
                f"`{name}` cannot be {value}", "give whole numbers from 0 up"
            )
    limits = timeout, max_memory, threads
    text, puzzles = _native.design(setup_of(board), model, arguments, limits)
    report = json.loads(text)
    designs = tuple(
        Design(
            puzzle=Puzzle._of(puzzle),
            length=entry["length"],
            level=entry.get("level"),
            away=entry.get("away"),
            spare_squares=entry.get("spare_squares"),
            spare_pieces=entry.get("spare_pieces"),
            contiguous=entry.get("contiguous"),
            distinct=big_int(entry.get("distinct")),
        )
        for puzzle, entry in zip(puzzles, report["puzzles"], strict=True)
    )
    return Designs(designs, report["exhaustive"], report.get("stopped"))
