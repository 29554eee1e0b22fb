"""A board, with or without pieces."""

from typing import TYPE_CHECKING, Self, Unpack

from . import _native
from ._reading import Changes, Source, read
from ._views import Drawn, Format, View, to_graph

if TYPE_CHECKING:
    import networkx


class Board(Drawn):
    """A size such as "8x8" or 8, or what a `Puzzle` is made from. It needs no pieces or goal.

    >>> len(Board("4x4", holes=["a1", "d4"]).squares)
    14
    """

    def __init__(self, source: Source | int, **changes: Unpack[Changes]) -> None:
        source = str(source) if isinstance(source, int) else source
        self._setup, _ = read(source, changes, needs_puzzle=False)

    @classmethod
    def _of(cls, setup: _native.Setup) -> Self:
        board = cls.__new__(cls)
        board._setup = setup
        return board

    @property
    def files(self) -> int:
        return self._setup.size()[0]

    @property
    def ranks(self) -> int:
        return self._setup.size()[1]

    @property
    def squares(self) -> list[str]:
        """In reading order."""
        return self._setup.squares()

    def to_networkx(self) -> "networkx.Graph[str]":
        """The move graph. Squares have `file` and `rank`, and `piece` where one stands."""
        return to_graph(self._setup.graph())

    def render(self, format: Format = "svg", view: View = "both") -> bytes:
        """The board and its graph, as the bytes of a file."""
        return self._setup.render((format, view))

    def __repr__(self) -> str:
        return "<Board {}x{} with {} squares>".format(*self._setup.size())
