"""The exceptions and the warning that kgraph raises."""

import json
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Problem:
    """One mistake: what is wrong, how to fix it, and where it is, if it has a place.

    Lines and columns count from 1.
    """

    message: str
    help: str
    line: int | None = None
    column: int | None = None
    square: str | None = None


class Error(ValueError):
    """A request that cannot be carried out.

    `problems` lists every mistake. `message`, `help`, `line` and `column` are those of the first.
    """

    def __init__(self, text: str, problems: tuple[Problem, ...]) -> None:
        # Both go into `args`, so that the error can be pickled. `__str__` then shows only the text.
        super().__init__(text, problems)
        self.problems = problems
        self.message = problems[0].message
        self.help = problems[0].help
        self.line = problems[0].line
        self.column = problems[0].column

    def __str__(self) -> str:
        return str(self.args[0])

    @classmethod
    def _from_report(cls, text: str, report: str) -> Self:
        """Builds an error from its text and its JSON. The native module calls this by name."""
        problems = tuple(Problem(**problem) for problem in json.loads(report)["problems"])
        return cls(text.removeprefix("error: "), problems)

    @classmethod
    def _with_one_problem(cls, message: str, help: str) -> Self:
        """Builds an error with one problem, which has no place."""
        return cls(f"{message}\nhelp: {help}", (Problem(message, help),))


class ReadError(Error):
    """Mistakes in a puzzle, a board or a list of moves."""


class TooLargeError(Error):
    """The input is larger than one of kgraph's documented limits."""


class InternalError(Error):
    """Two of kgraph's own results contradict each other, so neither is returned."""


class ReadWarning(UserWarning):
    """The input is valid, but may not mean what its author intended."""
