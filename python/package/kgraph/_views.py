"""Pictures and networkx graphs."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias

from .errors import Error, TooLargeError

if TYPE_CHECKING:
    import networkx

Format: TypeAlias = Literal["svg", "png", "pdf", "gif", "html"]
View: TypeAlias = Literal[
    "both", "board", "graph", "overlay", "overlay+graph", "strip", "graph-strip", "states"
]


class Drawn(ABC):
    """Shows as a picture in Jupyter, unless it is too large to draw."""

    @abstractmethod
    def render(self, format: Format = "svg") -> bytes:
        """The picture, as the bytes of a file."""

    def _repr_svg_(self) -> str | None:
        try:
            return self.render().decode()
        except TooLargeError:
            return None


class DrawnResult(Drawn):
    """A result whose fields are plain values. Pickling keeps those, and loses the picture."""

    _draw: Callable[[tuple[str, str]], bytes] | None = None

    def _drawn_by(self, draw: Callable[[tuple[str, str]], bytes]) -> Self:
        vars(self)["_draw"] = draw
        return self

    def _picture(self, format: Format, view: View) -> bytes:
        if self._draw is None:
            raise Error._of(
                "this result has no picture", "draw one that has an answer and is no copy"
            )
        return self._draw((format, view))

    def _repr_svg_(self) -> str | None:
        return None if self._draw is None else super()._repr_svg_()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_draw": None}


def to_graph(node_link: bytes) -> "networkx.Graph[str]":
    # It takes longer to import than most puzzles take to solve.
    import networkx

    export = json.loads(node_link)
    graph: networkx.Graph[str] = networkx.DiGraph() if export["directed"] else networkx.Graph()
    graph.add_nodes_from((node.pop("id"), node) for node in export["nodes"])
    graph.add_edges_from((edge.pop("source"), edge.pop("target"), edge) for edge in export["edges"])
    return graph
