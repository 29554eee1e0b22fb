"""The results of `Puzzle.solve` and `Puzzle.explain`."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, Self

from . import _native
from ._arguments import checked
from ._moves import Move, Walk
from ._reports import big_int
from ._views import DrawnResult, Format, View

# The default picture has one board for each walk. More boards than this would fill a notebook.
MOST_WALKS_SHOWN = 30


@dataclass(frozen=True)
class Solution(DrawnResult):
    """The answer to a puzzle. Its `status` says how much was proved.

    - "optimal": the solution is proved to be shortest.
    - "impossible": it is proved that there is no solution.
    - "bounded": a solution was found, but a shorter one may exist.
    - "unknown": the search stopped before it found a solution.
    """

    status: Literal["optimal", "impossible", "bounded", "unknown"]
    length: int | None
    """The length of the best solution found, in the puzzle's metric."""
    lower_bound: int | None
    """No solution is shorter. None if there is no solution."""
    metric: str
    """What a length counts: "moves", or "plays", which are consecutive moves of one piece."""
    solvable: bool | None
    """Whether a solution exists, or None if that is unknown."""
    reason: str | None
    """Why the puzzle is impossible, if it is."""
    stopped: str | None
    """What ended the search before it had a proof, if anything did."""
    count: int | None
    """The number of shortest solutions, if it was asked for and found within the limits."""
    distinct: int | None
    """Like `count`, but solutions that differ only in the order of independent moves count once."""
    proof: dict[str, Any] = field(repr=False, hash=False)
    """The `method` that proved the lower bound, and that method's figures."""
    walks: tuple[Walk, ...] = field(repr=False)
    """The best solution found, in plays: each is the consecutive moves of one piece."""

    @classmethod
    def _of(cls, answer: _native.Answer) -> Self:
        report = json.loads(answer.report())
        return cls(
            status=report["status"],
            length=report["length"],
            lower_bound=report["lower_bound"],
            metric=report["metric"],
            solvable=report["solvable"],
            reason=report.get("reason"),
            stopped=report.get("stopped"),
            count=big_int(report.get("solutions")),
            distinct=big_int(report.get("distinct")),
            proof=report["proof"],
            walks=tuple(Walk(walk["piece"], tuple(walk["squares"])) for walk in report["walks"]),
        )._drawn_by(answer.render)

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """The moves of the best solution found."""
        return tuple(Move(*step) for walk in self.walks for step in pairwise(walk.squares))

    @checked
    def render(self, format: Format = "svg", view: View | None = None) -> bytes:
        """Draws the solution, and returns the bytes of the file.

        "gif" is an animation, and "html" is a page to play on. By default the other formats show
        the board after each play, or the board and its graph if there are no moves or too many.
        """
        is_strip = format not in ("gif", "html") and 0 < len(self.walks) <= MOST_WALKS_SHOWN
        return self._picture(format, view or ("strip" if is_strip else "both"))


@dataclass(frozen=True)
class Explanation(DrawnResult):
    """Why a puzzle takes as long as it does, or has no solution. It prints as its `text`."""

    solution: Solution
    covered: int | None
    """The lower bound that the argument proves by itself. It may be less than the optimum."""
    text: str = field(repr=False)
    argument: dict[str, Any] = field(repr=False, hash=False)
    """The argument as data: its `kind`, and its routes or its groups of edges."""
    certificate: str | None = field(repr=False)
    """The text of a proof for kgraph-referee, if one was asked for and could be made."""
    uncertified: str | None = field(repr=False)
    """Why there is no certificate, if one was asked for."""

    @classmethod
    def _of(cls, explanation: _native.Explanation, answer: _native.Answer) -> Self:
        report = json.loads(explanation.report())
        certificate, uncertified = explanation.certificate()
        return cls(
            solution=Solution._of(answer),
            covered=report["covered"],
            text=report["text"],
            argument=report["argument"],
            certificate=certificate,
            uncertified=uncertified,
        )._drawn_by(explanation.render)

    @checked
    def render(self, format: Format = "svg") -> bytes:
        """Draws the argument on the graph as a still picture, and returns the bytes of the file."""
        return self._picture(format, "both")

    def __str__(self) -> str:
        return self.text
