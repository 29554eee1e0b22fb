"""Knight-move puzzles on boards of any shape: solved with proof, measured and drawn.

Functions that can run for long take three limits: `timeout` in seconds, `max_memory` in bytes, and
`threads`. Reaching a limit is not an error: the result holds the best that is known, and its
`stopped` names the limit. These functions release the interpreter lock, and Ctrl-C stops them.

In a diagram, `W` and `B` are knights, `.` is an empty square, `#` is a hole and `/` ends a rank.
The goal is to swap the colours, unless the puzzle gives another.

>>> puzzle = Puzzle(".W.W/.B.#/#..#/##B#")
>>> puzzle.solve(timeout=10).length
40
"""

from ._board import Board
from ._design import Design, Designs, design
from ._moves import Move, Walk
from ._native import VERSION as __version__
from ._puzzle import Census, Position, Puzzle, Verdict, load
from ._solution import Explanation, Solution
from ._toolkit import (
    Analysis,
    Route,
    Tour,
    TourCount,
    Zone,
    analyze,
    count_tours,
    distance,
    distances,
    tour,
)
from .errors import Error, InternalError, Problem, ReadError, ReadWarning, TooLargeError

__all__ = [
    "Analysis",
    "Board",
    "Census",
    "Design",
    "Designs",
    "Error",
    "Explanation",
    "InternalError",
    "Move",
    "Position",
    "Problem",
    "Puzzle",
    "ReadError",
    "ReadWarning",
    "Route",
    "Solution",
    "TooLargeError",
    "Tour",
    "TourCount",
    "Verdict",
    "Walk",
    "Zone",
    "__version__",
    "analyze",
    "count_tours",
    "design",
    "distance",
    "distances",
    "load",
    "tour",
]
