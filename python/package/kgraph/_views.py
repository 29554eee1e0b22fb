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
    "both",
    "board",
    "graph",
    "overlay",
    "overlay+graph",
    "strip",
    "graph-strip",
    "positions",
    "states",
]
GraphFormat: TypeAlias = Literal["dot", "graphml", "pajek", "json", "edges", "ncol"]
Layout: TypeAlias = Literal["board", "untangled"]
Labels: TypeAlias = Literal["names", "numbers"]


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
                "this result has no picture",
                "a result has none if nothing was found, or after it has been pickled or copied",
            )
        return self._draw((format, view))

    def _repr_svg_(self) -> str | None:
        return None if self._draw is None else super()._repr_svg_()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_draw": None}


class _DistinctName(str):
    """A text that is equal only to itself."""

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return super().__hash__()


_NAME_FOR_PYDOT = _DistinctName("name")


class _NameKey(str):
    """The key of a node's attribute "name". It is equal to that str, but lets pydot take the node.

    networkx calls `pydot.Node(node, **attributes)`, and the first parameter of that is also called
    `name`. It passes each key through `str` first, and this key then becomes a text that Python
    does not match with the parameter.
    """

    def __str__(self) -> str:
        return _NAME_FOR_PYDOT


def to_graph(node_link: str) -> "networkx.Graph[str]":
    """Builds a networkx graph from the native module's node-link JSON."""
    # networkx is imported only here, because that takes longer than solving most puzzles.
    import networkx

    export = json.loads(node_link)
    graph: networkx.Graph[str] = networkx.DiGraph() if export["directed"] else networkx.Graph()
    name_key = _NameKey("name")
    for node in export["nodes"]:
        graph.add_nodes_from([(node.pop("id"), {name_key: node.pop("name"), **node})])
    graph.add_edges_from((edge.pop("source"), edge.pop("target"), edge) for edge in export["edges"])
    return graph
