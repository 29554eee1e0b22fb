"""What kgraph raises."""

import json
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Problem:
    """One mistake, with its fix, and its place where it has one. Lines and columns count from 1."""

    message: str
    help: str
    line: int | None = None
    column: int | None = None
    square: str | None = None


class Error(ValueError):
    """A request that cannot be carried out. Its attributes are those of its first problem."""

    def __init__(self, text: str, problems: tuple[Problem, ...]) -> None:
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
        problems = tuple(Problem(**problem) for problem in json.loads(report)["problems"])
        return cls(text.removeprefix("error: "), problems)

    @classmethod
    def _of(cls, message: str, help: str) -> Self:
        return cls(f"{message}\nhelp: {help}", (Problem(message, help),))


class ReadError(Error):
    """Mistakes in a puzzle, a board or a list of moves."""


class TooLargeError(Error):
    """The input is past a stated limit."""


class InternalError(Error):
    """Two of kgraph's own results contradict each other, so it gives neither."""


class ReadWarning(UserWarning):
    """A text was read as the format says, but perhaps not as it was meant."""
