"""Squares, moves and walks."""

import json
import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

Square: TypeAlias = str | int | tuple[int, ...]
"""A name such as "a1", or a file and a rank counted from 1. On a graph, a vertex or its name."""

PieceName: TypeAlias = str | tuple[int, int]
"""A name such as "camel", a leap such as (1, 3), or several leaps as in "1,2+0,3"."""


def written(value: object) -> str:
    """A square, a vertex or a piece as the text that the native module reads, such as "(1, 2)"."""
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, str) or not isinstance(value, Iterable) or isinstance(value, frozenset):
        return str(value)
    return f"({', '.join(map(written, value))})"


def written_or_none(value: Square | PieceName | None) -> str | None:
    return None if value is None else written(value)


def joined(names: Iterable[str]) -> str:
    """Such as `a1-b3`. A vertex's name is in quotes unless it has only letters, digits and `_`."""
    return "-".join(
        name if re.fullmatch(r"\w+", name) else json.dumps(name, ensure_ascii=False)
        for name in names
    )


class Move(NamedTuple):
    """One piece going from one square to another. It prints as `a1-b3`."""

    origin: str
    target: str

    def __str__(self) -> str:
        return joined(self)


class Walk(NamedTuple):
    """A play: the moves that one piece makes in a row, given by the squares that it visits."""

    piece: str
    squares: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.piece} {joined(self.squares)}"
