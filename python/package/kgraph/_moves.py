"""Squares, moves and walks."""

from typing import NamedTuple, TypeAlias

Square: TypeAlias = str | tuple[int, int]
"""A name such as "a1", or a file and a rank counted from 1."""

PieceName: TypeAlias = str | tuple[int, int]
"""A name such as "camel", the legs of a leap, or several leaps as in "1,2+0,3"."""


def written(value: Square | PieceName) -> str:
    return value if isinstance(value, str) else ",".join(map(str, value))


def written_or_none(value: Square | PieceName | None) -> str | None:
    return None if value is None else written(value)


class Move(NamedTuple):
    """One piece going from one square to another. It prints as `a1-b3`."""

    origin: str
    target: str

    def __str__(self) -> str:
        return f"{self.origin}-{self.target}"


class Walk(NamedTuple):
    """A run of moves by one piece."""

    piece: str
    squares: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.piece} {'-'.join(self.squares)}"
