"""`Board`: a board that need not be a whole puzzle."""

import json
from typing import TYPE_CHECKING, Self, Unpack

from . import _native
from ._arguments import checked
from ._reading import Changes, Source, read
from ._views import Drawn, Format, GraphFormat, Labels, Layout, View, to_graph

if TYPE_CHECKING:
    import networkx


class Board(Drawn):
    """A board or a graph, with or without pieces. It needs no goal.

    `source` is a size, such as "8x8" or 8, or anything that `Puzzle` accepts. The keywords are the
    same as for `Puzzle`.

    >>> len(Board("4x4", holes=["a1", "d4"]).squares)
    14
    """

    @checked
    def __init__(self, source: Source | int, **changes: Unpack[Changes]) -> None:
        source = str(source) if isinstance(source, int) else source
        self._setup, _ = read(source, changes, needs_puzzle=False)

    @classmethod
    def _of(cls, setup: _native.Setup) -> Self:
        """Wraps a native object, without reading anything."""
        board = cls.__new__(cls)
        board._setup = setup
        return board

    @property
    def files(self) -> int:
        """The number of files, or columns. A graph counts as one rank of vertices."""
        return self._setup.size()[0]

    @property
    def ranks(self) -> int:
        """The number of ranks, or rows."""
        return self._setup.size()[1]

    @property
    def squares(self) -> list[str]:
        """The names of a graph's vertices, or of the squares in reading order."""
        return self._setup.squares()

    def to_networkx(self) -> "networkx.Graph[str]":
        """The move graph, which has a node for each square and an edge for each move.

        A node has the attributes `name`, `x` and `y`, and on a grid `file` and `rank`. If a piece
        stands there, `piece` is its symbol, `moves` its movement and `army` its colour.
        """
        return to_graph(self.export("json"))

    @checked
    def export(
        self, format: GraphFormat = "dot", *, layout: Layout = "board", labels: Labels = "names"
    ) -> str:
        """The move graph as the text of a file for another tool, as `kgraph export` writes it."""
        return self._setup.export((format, layout, labels))

    def coordinates(self) -> dict[str, tuple[float, float]]:
        """Where each square is in the untangled graph. networkx draws with this as its `pos`."""
        nodes = json.loads(self.export("json", layout="untangled"))["nodes"]
        return {node["id"]: (node["x"], node["y"]) for node in nodes}

    @checked
    def render(self, format: Format = "svg", view: View = "both") -> bytes:
        """Draws the board and its graph, and returns the bytes of the file."""
        return self._setup.render((format, view))

    def __repr__(self) -> str:
        if self._setup.is_graph():
            return f"<Board: a graph with {self._setup.size()[2]} vertices>"
        return "<Board {}x{} with {} squares>".format(*self._setup.size())
