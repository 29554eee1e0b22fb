"""Reads boards and puzzles from text, files and dictionaries."""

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
    """The keywords of `Board`, `Puzzle` and `load`, which change how a source is read."""

    piece: PieceName | None
    """A movement that replaces the knight's."""
    wrap: str | None
    """The sides to join: "files", "ranks" or "both"."""
    holes: Iterable[Square]
    """Squares to remove."""
    empty: str
    """More symbols for an empty square."""
    hole: str
    """More symbols for a hole."""


def is_size(source: object) -> bool:
    """Whether the source is a size, such as "8x8" or "8"."""
    return isinstance(source, str) and bool(re.fullmatch(r"\s*\d+\s*([xX×]\s*\d+\s*)?", source))


def read(
    source: Source, changes: Changes, *, needs_puzzle: bool, stacklevel: int = 3
) -> tuple[_native.Setup, _native.Puzzle | None]:
    """Reads a source into a board with its pieces, and into a puzzle if it describes one.

    `stacklevel` is passed to `warnings.warn`, so that a warning points at the user's own line.
    """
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
    setup, puzzle, warning_texts = _native.read(content, name, arguments, needs_puzzle)
    for text in warning_texts:
        warnings.warn(text.removeprefix("warning: "), ReadWarning, stacklevel=stacklevel)
    return setup, puzzle


def _content(source: Source) -> tuple[str | bytes, str]:
    """The content to read, and the name by which error messages refer to it.

    The native module takes a `str` to be a size, and `bytes` to be the content of a file.
    """
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            return file.read(_native.MAX_FILE_BYTES + 1), os.fsdecode(source)
    if isinstance(source, Mapping):
        return _native.to_toml(source).encode(), "the dictionary, as a file"
    if not isinstance(source, str):
        raise TypeError(f"expected text, a path or a dictionary, not {type(source).__name__}")
    if "\n" not in source and source.lower().endswith((".toml", ".txt", ".fen")):
        raise ReadError._with_one_problem(
            f"{source!r} looks like the name of a file",
            "give it as a pathlib.Path, or use kgraph.load",
        )
    return source if is_size(source) else source.encode(), "the text"
