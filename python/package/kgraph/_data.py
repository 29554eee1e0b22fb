"""Writes Python's own data as text for the native reader: graphs, rows of cells, and placements."""

import json
import math
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeGuard

from ._moves import written
from .errors import ReadError

if TYPE_CHECKING:
    import networkx


def is_graph(source: object) -> TypeGuard["networkx.Graph[Any]"]:
    """Whether this is a graph of networkx, which is not imported just to find that out."""
    networkx = sys.modules.get("networkx")
    return networkx is not None and isinstance(source, networkx.Graph)


def is_rows(source: object) -> bool:
    """Whether this is a list of rows, or an array such as numpy's."""
    return isinstance(source, list | tuple) or hasattr(source, "__array__")


def node_link(graph: "networkx.Graph[Any]") -> str:
    """The graph as node-link JSON, with one item to a line so that an error can show its item."""
    if graph.is_directed():
        raise ReadError._with_one_problem(
            "this graph is directed, but a piece must be able to go back the way it came",
            "pass graph.to_undirected()",
        )
    for one, other, weight in graph.edges(data="weight", default=1):
        if one == other:
            raise ReadError._with_one_problem(
                f"the graph has a loop at {one!r}, but a piece must move to another vertex",
                "call graph.remove_edges_from(list(networkx.selfloop_edges(graph)))",
            )
        if weight != 1:
            raise ReadError._with_one_problem(
                f"the edge {one!r}-{other!r} has the weight {weight}, but every move counts as 1",
                'to do without the weights, call networkx.set_edge_attributes(graph, 1, "weight")',
            )
    for name, count in Counter(map(written, graph)).items():
        if count > 1:
            raise ReadError._with_one_problem(
                f"two vertices would both be called {name!r}",
                "rename one with networkx.relabel_nodes",
            )
    nodes = (_node(node, attributes) for node, attributes in graph.nodes(data=True))
    edges = ({"source": written(one), "target": written(other)} for one, other in graph.edges())
    about = json.dumps({"name": str(graph.name)})
    return f'{{"graph": {about},\n"nodes": {_lines(nodes)},\n"edges": {_lines(edges)}}}'


def _node(node: object, attributes: Mapping[str, Any]) -> dict[str, object]:
    """A node with the attributes that kgraph reads: its place, and any piece that it exported."""
    entry: dict[str, object] = {"id": written(node)}
    place = attributes.get("pos", (attributes.get("x"), attributes.get("y")))
    if isinstance(place, Iterable) and all(map(_is_finite, place)):
        entry["pos"] = [float(number) for number in place]
    texts = {key: attributes.get(key) for key in ("piece", "moves", "army")}
    return entry | {key: text for key, text in texts.items() if isinstance(text, str)}


def _is_finite(number: object) -> bool:
    return isinstance(number, Real) and math.isfinite(number)


def _lines(items: Iterable[object]) -> str:
    return "[\n" + ",\n".join(json.dumps(item, ensure_ascii=False) for item in items) + "\n]"


def grid(rows: Any) -> str:
    """Rows of cells as a list of lists, which the reader takes as it would take a pasted one."""
    if hasattr(rows, "mask") and hasattr(rows, "filled"):
        # A masked cell of a numpy array is a hole.
        rows = rows.astype(object).filled("#")
    rows = rows.__array__().tolist() if hasattr(rows, "__array__") else rows
    if isinstance(rows, Iterable) and all(isinstance(row, str) for row in rows):
        return "\n".join(rows)
    if not isinstance(rows, Iterable) or not all(isinstance(row, Iterable) for row in rows):
        raise TypeError('each row must be a str or a list of cells; a size is written as "3x4"')
    return _lines([symbol(cell) for cell in row] for row in rows)


def symbol(cell: object) -> str:
    """A cell's symbol. None is an empty square, and 1.0 and True are both "1"."""
    if cell is None:
        return "."
    if isinstance(cell, Real) and float(cell).is_integer():
        return str(int(float(cell)))
    if is_rows(cell) and not isinstance(cell, str):
        raise TypeError("a board has two dimensions, so a cell cannot be a list")
    return written(cell)


def position(name: str, value: object, source: object) -> str | None:
    """The `start` or the `goal` of a puzzle on `source`, as text."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, Mapping):
        groups = {piece: _places(places, source) for piece, places in value.items()}
        return " ".join(f"{piece}={','.join(names)}" for piece, names in groups.items() if names)
    if hasattr(value, "legal_moves"):
        # A `Position` prints in a form that is read back.
        return str(value)
    if is_rows(value) and not is_graph(source):
        return grid(value)
    raise TypeError(
        f'`{name}` must say where each symbol stands, as {{"W": [...], "B": [...]}} does; '
        f"this {type(value).__name__} does not"
    )


def _places(places: object, source: object) -> list[str]:
    """The quoted names of one square or vertex, or of several."""
    if is_graph(source):
        is_one = places in source
    else:
        is_one = isinstance(places, tuple) and [type(number) for number in places] == [int, int]
    if is_one or isinstance(places, str) or not isinstance(places, Iterable):
        return [json.dumps(written(places), ensure_ascii=False)]
    return [json.dumps(written(place), ensure_ascii=False) for place in places]
