"""What a search has established, and why."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, Self

from . import _native
from ._moves import Move, Walk
from ._reports import big
from ._views import DrawnResult, Format, View

# A longer solution would fill a notebook with boards.
MOST_WALKS_SHOWN = 30


@dataclass(frozen=True)
class Solution(DrawnResult):
    """The answer to a puzzle. Only "optimal" and "impossible" are claims of proof."""

    status: Literal["optimal", "impossible", "bounded", "unknown"]
    length: int | None
    """Of the best solution found, in the puzzle's metric."""
    lower_bound: int | None
    """No solution is shorter. None if there is no solution."""
    metric: str
    solvable: bool | None
    """None while that is unknown."""
    reason: str | None
    """Why it is impossible."""
    stopped: str | None
    """What ended the search before its proof."""
    count: int | None
    """If asked for and within reach: the number of shortest solutions."""
    distinct: int | None
    """The same, if moves that do not affect each other may be reordered."""
    proof: dict[str, Any] = field(repr=False, hash=False)
    """The `method` behind the lower bound, and its figures."""
    walks: tuple[Walk, ...] = field(repr=False)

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
            count=big(report.get("solutions")),
            distinct=big(report.get("distinct")),
            proof=report["proof"],
            walks=tuple(Walk(walk["piece"], tuple(walk["squares"])) for walk in report["walks"]),
        )._drawn_by(answer.render)

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """Of the best solution found."""
        return tuple(Move(*step) for walk in self.walks for step in pairwise(walk.squares))

    def render(self, format: Format = "svg", view: View | None = None) -> bytes:
        """The bytes of a file: the board after each walk, an animation or a page to play on."""
        is_strip = format not in ("gif", "html") and 0 < len(self.walks) <= MOST_WALKS_SHOWN
        return self._picture(format, view or ("strip" if is_strip else "both"))


@dataclass(frozen=True)
class Explanation(DrawnResult):
    """Why a puzzle takes as long as it does, or has no solution. It prints as its `text`."""

    solution: Solution
    covered: int | None
    """The length that the argument alone shows any solution to need."""
    text: str = field(repr=False)
    argument: dict[str, Any] = field(repr=False, hash=False)
    """Its `kind`, and its routes or its groups of edges."""
    certificate: str | None = field(repr=False)
    """If asked for and within reach: the text of a file for kgraph-referee."""
    uncertified: str | None = field(repr=False)
    """Why there is none, though it was asked for."""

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

    def render(self, format: Format = "svg") -> bytes:
        """The argument drawn on the graph, as the bytes of a still picture."""
        return self._picture(format, "both")

    def __str__(self) -> str:
        return self.text
