"""Reads boards and puzzles from text, files and Python's own data."""

import inspect
import os
import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypedDict, Union

from . import _data, _native
from ._moves import PieceName, Square, written, written_or_none
from .errors import ReadError, ReadWarning

if TYPE_CHECKING:
    import networkx

FILE_EXTENSIONS = (".toml", ".txt", ".fen", ".edges", ".edgelist", ".ncol", ".json")


class Array(Protocol):
    """An array such as numpy's."""

    def __array__(self) -> Any: ...


Rows: TypeAlias = Sequence[Iterable[object]] | Array
"""The rows of a board from the top, each a str or a list of cells."""

Source: TypeAlias = Union[str, os.PathLike[str], Mapping[str, Any], Rows, "networkx.Graph[Any]"]
"""Anything that `Puzzle` accepts."""

Placement: TypeAlias = str | Mapping[Any, Any] | Rows
"""Where pieces stand: as text, as a dictionary of each symbol's squares, or as rows."""


class Changes(TypedDict, total=False):
    """The keywords of `Board`, `Puzzle` and `load`, which change how a source is read."""

    piece: PieceName | None
    """A movement that replaces the knight's."""
    wrap: str | None
    """The sides to join: "files", "ranks" or "both"."""
    holes: Iterable[Square]
    """Squares to remove."""
    empty: str | int
    """More symbols for an empty square."""
    hole: str | int
    """More symbols for a hole."""
    start: Placement | None
    """Pieces for a board or a graph that has none."""
    goal: Placement | None
    """A goal in place of the source's own, or "swap"."""


def is_size(source: object) -> bool:
    """Whether the source is a size, such as "8x8" or "8"."""
    return isinstance(source, str) and bool(re.fullmatch(r"\s*\d+\s*([xX×]\s*\d+\s*)?", source))


def read(
    source: Source, changes: Changes, *, needs_puzzle: bool
) -> tuple[_native.Setup, _native.Puzzle | None]:
    """Reads a source into a board with its pieces, and into a puzzle if it describes one."""
    for unknown in changes.keys() - Changes.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {unknown!r}")
    holes = changes.get("holes", ())
    arguments = {
        "piece": written_or_none(changes.get("piece")),
        "wrap": changes.get("wrap"),
        "holes": holes if isinstance(holes, str) else " ".join(map(written, holes)),
        "empty": _data.symbol(changes.get("empty", "")),
        "hole": _data.symbol(changes.get("hole", "")),
        "start": _data.position("start", changes.get("start"), source),
        "goal": _data.position("goal", changes.get("goal"), source),
    }
    content, name = _content(source)
    try:
        setup, puzzle, warning_texts = _native.read(content, name, arguments, needs_puzzle)
    except ReadError as error:
        _guess_intent(source, error)
        raise
    for text in warning_texts:
        warnings.warn(text.removeprefix("warning: "), ReadWarning, stacklevel=_callers_level())
    return setup, puzzle


def _guess_intent(source: Source, error: ReadError) -> None:
    """Allows for a source that could not be read because it was meant as something else."""
    if isinstance(source, str):
        is_name = re.fullmatch(r"[a-z_ 0-9]{5,40}", source) and not _native.built_in(source)
        if is_name and (nearest := _native.nearest_built_in(source)):
            raise ReadError._with_one_problem(
                f"there is no built-in puzzle {source!r}", f"did you mean {nearest!r}?"
            ) from None
    elif _data.is_rows(source) or (isinstance(source, Mapping) and "start" not in source):
        error.add_note("If this data describes a graph, make a networkx.Graph of it first.")


def _callers_level() -> int:
    """The `stacklevel` that makes a warning point at the user's own line, outside this package."""
    frame, level = inspect.currentframe(), 0
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    return level


def _content(source: Source) -> tuple[str | bytes, str]:
    """The content to read, and the name by which error messages refer to it.

    The native module takes a `str` to be a size, and `bytes` to be the content of a file.
    """
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            return file.read(_native.MAX_FILE_BYTES + 1), os.fsdecode(source)
    if isinstance(source, Mapping):
        return _native.to_toml(source).encode(), "the dictionary, as a file"
    if _data.is_graph(source):
        return _data.node_link(source).encode(), "the graph, as JSON"
    if not isinstance(source, str):
        if _data.is_rows(source):
            return _data.grid(source).encode(), "the rows"
        raise TypeError(
            "expected text, a path, a dictionary, a list of rows or a networkx graph, "
            f"not {type(source).__name__}"
        )
    if "\n" not in source and source.lower().endswith(FILE_EXTENSIONS):
        raise ReadError._with_one_problem(
            f"{source!r} looks like the name of a file",
            "give it as a pathlib.Path, or use kgraph.load",
        )
    if built_in := _native.built_in(source):
        return built_in.encode(), source
    return source if is_size(source) else source.encode(), "the text"
