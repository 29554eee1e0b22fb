"""Pictures and networkx graphs."""

import json
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Literal, TypeAlias

from .errors import TooLargeError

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


def to_graph(node_link: bytes) -> "networkx.Graph[str]":
    # It takes longer to import than most puzzles take to solve.
    import networkx

    export = json.loads(node_link)
    graph: networkx.Graph[str] = networkx.DiGraph() if export["directed"] else networkx.Graph()
    graph.add_nodes_from((node.pop("id"), node) for node in export["nodes"])
    graph.add_edges_from((edge.pop("source"), edge.pop("target"), edge) for edge in export["edges"])
    return graph
