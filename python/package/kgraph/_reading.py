"""Text, files and dictionaries to boards and puzzles."""

import os
import re
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, TypedDict

from . import _native
from ._moves import PieceName, Square, written, written_or_none
from .errors import ReadError, ReadWarning

Source: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]
"""A diagram, a FEN or the text of a file; a file's path; or a dictionary with a file's keys."""


class Changes(TypedDict, total=False):
    """How to read a board, and what to change in it."""

    piece: PieceName | None
    """How the knights move instead."""
    wrap: str | None
    """The sides to join: "files", "ranks" or "both"."""
    holes: Iterable[Square]
    """Squares to remove."""
    empty: str
    """More symbols for an empty square."""
    hole: str
    """More symbols for no square."""


def is_size(source: object) -> bool:
    return isinstance(source, str) and bool(re.fullmatch(r"\s*\d+\s*([xX×]\s*\d+\s*)?", source))


def read(
    source: Source, changes: Changes, *, needs_puzzle: bool, depth: int = 3
) -> tuple[_native.Setup, _native.Puzzle | None]:
    """`depth` is how many calls up the user's own line is, for warnings."""
    for unknown in changes.keys() - Changes.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {unknown!r}")
    holes = changes.get("holes", ())
    arguments = {
        "piece": written_or_none(changes.get("piece")),
        "wrap": changes.get("wrap"),
        "holes": holes if isinstance(holes, str) else " ".join(map(written, holes)),
        "empty": changes.get("empty", ""),
        "hole": changes.get("hole", ""),
    }
    content, name = _content(source)
    setup, puzzle, doubts = _native.read(content, name, arguments, needs_puzzle)
    for doubt in doubts:
        warnings.warn(doubt.removeprefix("warning: "), ReadWarning, stacklevel=depth)
    return setup, puzzle


def _content(source: Source) -> tuple[str | bytes, str]:
    """A size as text or else bytes to read, and what errors call them."""
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            return file.read(_native.MAX_FILE_BYTES + 1), os.fsdecode(source)
    if isinstance(source, Mapping):
        return _native.to_toml(source).encode(), "the dictionary, as a file"
    if not isinstance(source, str):
        raise TypeError(f"expected text, a path or a dictionary, not {type(source).__name__}")
    if "\n" not in source and source.lower().endswith((".toml", ".txt", ".fen")):
        raise ReadError._of(
            f"{source!r} looks like the name of a file",
            "give it as a pathlib.Path, or use kgraph.load",
        )
    return source if is_size(source) else source.encode(), "the text"
