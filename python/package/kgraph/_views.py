"""Shows objects as pictures, also in Jupyter, and converts graphs for networkx."""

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
    """An object that Jupyter shows as a picture, unless it is too large to draw."""

    @abstractmethod
    def render(self, format: Format = "svg") -> bytes:
        """Draws the object, and returns the bytes of the file."""

    def _repr_svg_(self) -> str | None:
        try:
            return self.render().decode()
        except TooLargeError:
            return None


class DrawnResult(Drawn):
    """A frozen dataclass of plain values that also holds a native function to draw it.

    That function cannot be pickled, so a pickled result keeps its values but loses its picture.
    """

    _draw: Callable[[tuple[str, str]], bytes] | None = None

    def _drawn_by(self, draw: Callable[[tuple[str, str]], bytes]) -> Self:
        """Attaches the function that draws this result, through `vars` as the class is frozen."""
        vars(self)["_draw"] = draw
        return self

    def _picture(self, format: Format, view: View) -> bytes:
        if self._draw is None:
            raise Error._with_one_problem(
                "this result has no picture", "draw one that has an answer and is no copy"
            )
        return self._draw((format, view))

    def _repr_svg_(self) -> str | None:
        return None if self._draw is None else super()._repr_svg_()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_draw": None}


def to_graph(node_link: bytes) -> "networkx.Graph[str]":
    """Builds a networkx graph from the native module's node-link JSON."""
    # networkx is imported only here, because that takes longer than solving most puzzles.
    import networkx

    export = json.loads(node_link)
    graph: networkx.Graph[str] = networkx.DiGraph() if export["directed"] else networkx.Graph()
    graph.add_nodes_from((node.pop("id"), node) for node in export["nodes"])
    graph.add_edges_from((edge.pop("source"), edge.pop("target"), edge) for edge in export["edges"])
    return graph
