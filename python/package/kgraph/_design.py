"""Designing puzzles and packs of levels."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias, overload

from . import _native
from ._moves import PieceName, Square, written, written_or_none
from ._puzzle import Puzzle
from ._reports import big
from ._toolkit import BoardLike, setup_of
from ._views import Drawn, Format, View
from .errors import Error

Span: TypeAlias = int | tuple[int, int] | range
"""A number, the least and the most, or a `range`."""


@dataclass(frozen=True)
class Design(Drawn):
    """A puzzle with its proved length. The other fields are for levels, and otherwise None."""

    puzzle: Puzzle
    length: int
    level: int | None
    away: int | None
    """The moves that lead away from the goal. With the length, an estimate of difficulty."""
    spare_squares: list[str] | None
    """Those that could each be taken away without changing the length."""
    spare_pieces: list[str] | None
    contiguous: bool | None
    distinct: int | None

    def render(self, format: Format = "svg", view: View = "both") -> bytes:
        """Its puzzle, as the bytes of a file."""
        return self.puzzle.render(format, view)


@dataclass(frozen=True)
class Designs(Sequence[Design]):
    """The hardest first; or levels, the easiest first."""

    designs: tuple[Design, ...]
    exhaustive: bool
    """Whether every placement was tried."""
    stopped: str | None

    @overload
    def __getitem__(self, index: int) -> Design: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Design, ...]: ...
    def __getitem__(self, index: int | slice) -> Design | tuple[Design, ...]:
        return self.designs[index]

    def __len__(self) -> int:
        return len(self.designs)


def _ends(span: Span | None) -> tuple[int, int] | None:
    if isinstance(span, range):
        if span.step != 1 or not span:
            raise Error._of(f"{span} is empty or has a step", "give a range such as range(10, 31)")
        return span[0], span[-1]
    return (span, span) if isinstance(span, int) else span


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
    """Finds the hardest puzzles on up to 64 squares, or so many `levels`, as `kgraph design` does.

    Without `white`, `black` or `hero`, the pieces, goal and rules are those of the given `Puzzle`.

    >>> design("3x4", white=3)[0].length
    26
    """
    has_armies = bool(hero) or white is not None or black is not None
    like = board._puzzle if isinstance(board, Puzzle) and not has_armies else None
    if not has_armies and (like is None or labelled or piece is not None):
        raise Error._of(
            "the pieces to place are not given",
            "say how many, as in white=2; or give a Puzzle alone",
        )
    if hero and labelled:
        raise Error._of("a hero's puzzle is no labelled swap", "leave out one of the two")
    otherwise = 0 if hero else white or black or 0
    arguments = {
        "white": otherwise if white is None else white,
        "black": otherwise if black is None else black,
        "piece": written_or_none(piece),
        "labelled": labelled,
        "has_hero": bool(hero),
        "target": None if isinstance(hero, bool) else written(hero),
        "metric": metric,
        "turns": turns,
        "first": first,
        "no_attack": no_attack,
        "squares": _ends(squares),
        "contiguous": contiguous,
        "top": top,
        "levels": levels,
        "length": _ends(length),
        "distinct": _ends(distinct),
        "unique": unique,
        "seed": seed,
    }
    for name, value in arguments.items():
        numbers = value if isinstance(value, tuple) else (value,)
        if any(isinstance(number, int) and not 0 <= number < 2**64 for number in numbers):
            raise Error._of(f"`{name}` cannot be {value}", "give whole numbers from 0 up")
    text, puzzles = _native.design(setup_of(board), like, arguments, (timeout, max_memory, threads))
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
            distinct=big(entry.get("distinct")),
        )
        for puzzle, entry in zip(puzzles, report["puzzles"], strict=True)
    )
    return Designs(designs, report["exhaustive"], report.get("stopped"))
