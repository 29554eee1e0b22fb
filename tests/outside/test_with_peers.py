"""Checks kgraph's output with the programs that it is meant for."""

import html
import json
import os
import random
import re
import subprocess
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import igraph
import jsonschema
import networkx as nx
import pytest

PUZZLES = sorted((Path(__file__).parents[2] / "puzzles").glob("*.toml"))
FOUR_KNIGHTS = 'start = ".W.W/.B.#/#..#/##B#"'
SVG = "{http://www.w3.org/2000/svg}"
READERS = {
    "graphml": nx.parse_graphml,
    "pajek": lambda text: nx.parse_pajek(text),
    "json": lambda text: nx.node_link_graph(json.loads(text), edges="edges"),
    "edges": lambda text: nx.parse_edgelist(text.splitlines()),
}


def output(command, text):
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    assert done.stderr == ""
    return done.stdout


def kgraph(arguments, text=""):
    return output([os.environ["KGRAPH"], *arguments.split()], text)


def pairs(edges):
    return {frozenset(edge[:2]) for edge in edges}


def random_board(seed):
    """A board file, and its knight graph made without kgraph."""
    rng = random.Random(seed)
    files, ranks, share = rng.randint(2, 8), rng.randint(3, 8), rng.choice([1, 0.9, 0.75, 0.6])
    cells = [(file, rank) for file in range(files) for rank in range(ranks)]
    names = {cell: f"{'abcdefgh'[cell[0]]}{cell[1] + 1}" for cell in cells}
    kept = [cell for cell in cells if cell == (0, 0) or rng.random() < share]
    graph = nx.Graph()
    graph.add_nodes_from(names[cell] for cell in kept)
    for a in kept:
        graph.add_edges_from(
            (names[a], names[b]) for b in kept if abs((a[0] - b[0]) * (a[1] - b[1])) == 2
        )
    return f"board.squares = {json.dumps(list(graph))}", graph


@pytest.mark.parametrize("seed", range(120))
def test_analysis_agrees_with_networkx(seed):
    board, graph = random_board(seed)
    analysis = json.loads(kgraph("analyze - --json", board))
    connected = nx.is_connected(graph)
    expected = {
        "squares": len(graph),
        "edges": graph.number_of_edges(),
        "components": nx.number_connected_components(graph),
        "tree": nx.is_tree(graph),
        "bipartite": nx.is_bipartite(graph),
        "girth": None if nx.is_forest(graph) else nx.girth(graph),
        "diameter": nx.diameter(graph) if connected else None,
        "radius": nx.radius(graph) if connected else None,
        "wiener_index": nx.wiener_index(graph) if connected else None,
        "degrees": dict(graph.degree),
        "betweenness": pytest.approx(nx.betweenness_centrality(graph), abs=1e-12),
        "independence_number": len(graph) - len(nx.max_weight_matching(graph)),
    }
    assert {key: analysis[key] for key in expected} == expected
    assert set(analysis["centre"] or []) == set(nx.center(graph) if connected else [])
    assert set(analysis["cut_squares"]) == set(nx.articulation_points(graph))
    assert pairs(analysis["bridges"]) == pairs(nx.bridges(graph))
    assert graph.subgraph(analysis["independent_set"]).number_of_edges() == 0


@pytest.mark.parametrize("name", READERS)
def test_networkx_loads_each_export(name):
    for seed in range(15):
        board, graph = random_board(seed)
        loaded = READERS[name](kgraph(f"export - --format {name}", board))
        assert pairs(loaded.edges) == pairs(graph.edges)
        assert name == "edges" or set(loaded) == set(graph)
    states = READERS[name](kgraph(f"export - --format {name} --graph states", FOUR_KNIGHTS))
    assert len(states) == 1260
    if name == "graphml":
        assert all(re.fullmatch(r"[\w.:-]+", node, re.ASCII) for node in states)
        states = nx.relabel_nodes(states, dict(states.nodes(data="name")))
    assert nx.shortest_path_length(states, ".W.W/.B.*/*..*/**B*", ".B.B/.W.*/*..*/**W*") == 40


@pytest.mark.parametrize("name", ["graphml", "pajek", "json"])
def test_attributes_survive(name):
    puzzle = """start = '<"&\\ . ./. . .'\npieces.'<"&\\'.color = 'white'"""
    node = READERS[name](kgraph(f"export - --format {name}", puzzle.replace("./.", "./. "))).nodes[
        "a2"
    ]
    piece = html.unescape(node["piece"]) if name == "pajek" else node["piece"]
    assert (piece, node["army"], int(node["file"]), int(node["rank"])) == ('<"&\\', "white", 1, 2)


def test_graphviz_draws_squares_where_they_are_and_titles_as_text():
    title = '</script><b>R&D &amp; "\\N"</b>'
    dot = kgraph("export -", f"title = '{title}'\n{FOUR_KNIGHTS}")
    assert title in [
        text.text
        for text in ElementTree.fromstring(output(["dot", "-Tsvg"], dot)).iter(f"{SVG}text")
    ]
    nodes = json.loads(output(["dot", "-Tjson"], dot))["objects"]
    places = {node["name"]: [float(number) for number in node["pos"].split(",")] for node in nodes}
    assert [b - a for a, b in zip(places["c1"], places["a4"], strict=True)] == pytest.approx(
        [-2 * 72, 3 * 72], abs=0.1
    )


@pytest.mark.parametrize("path", PUZZLES, ids=lambda path: path.stem)
def test_each_puzzle_fits_the_schema_and_graphviz_reads_its_graphs(path):
    text = path.read_text()
    jsonschema.Draft7Validator(json.loads(kgraph("schema"))).validate(tomllib.loads(text))
    for layout in ["board", "untangled"]:
        assert "<svg" in output(["dot", "-Tsvg"], kgraph(f"export - --layout {layout}", text))


def test_graphviz_reads_a_graph_of_positions():
    dot = kgraph("export - --graph states", 'start = "B.B/.../W.W"')
    assert len(json.loads(output(["dot", "-Tjson"], dot))["objects"]) == 280


@pytest.mark.parametrize(
    "text",
    [
        "titel = 'x'\nstart = 'W.B'",
        "title = 'x'",
        "start = 'W.B'\npieces.W.moves = 'pawn'",
        "start = 3",
    ],
)
def test_the_schema_refuses_mistakes(text):
    assert not jsonschema.Draft7Validator(json.loads(kgraph("schema"))).is_valid(
        tomllib.loads(text)
    )


@pytest.mark.parametrize(
    "text",
    [
        "board.size = 8",
        "BOARD.Size = ' 8 X 6'",
        "start = 'W.B'\npieces.W = { moves = '1,3', Colour = 'White' }\nrules.no-attack = false",
        "start = 'W.B'\npieces.W.moves = 'Rook'\nrules.metric = 'PLAYS'",
    ],
)
def test_the_schema_takes_what_the_reader_takes(text):
    subprocess.run(
        [os.environ["KGRAPH"], "export", "-"],
        input=text,
        text=True,
        capture_output=True,
        check=True,
    )
    schema = kgraph("schema")
    jsonschema.Draft7Validator.check_schema(json.loads(schema))
    jsonschema.Draft7Validator(json.loads(schema)).validate(tomllib.loads(text))
    assert '"null"' not in schema and '"uint' not in schema


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("graphml", igraph.Graph.Read_GraphML),
        ("pajek", igraph.Graph.Read_Pajek),
        ("ncol", igraph.Graph.Read_Ncol),
        ("ncol --labels numbers", igraph.Graph.Read_Edgelist),
    ],
)
@pytest.mark.parametrize(("graph", "size"), [("moves", (10, 9)), ("states", (1260, 3024))])
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_igraph_loads_each_export(name, read, graph, size, tmp_path):
    puzzle = FOUR_KNIGHTS.replace("W", "♘").replace("B", "♞")
    (tmp_path / "graph").write_text(kgraph(f"export - --graph {graph} --format {name}", puzzle))
    loaded = read(str(tmp_path / "graph"))
    assert (loaded.vcount(), loaded.ecount()) == size
    if name == "pajek":
        assert len(set(zip(loaded.vs["x"], loaded.vs["y"], strict=True))) == size[0]
        assert (tmp_path / "graph").read_text().isascii()


def test_networkx_writes_what_it_has_read():
    graph = READERS["json"](kgraph("export 3x4 --format json"))
    assert "a1" in "".join(nx.generate_graphml(graph))


def test_inkscape_draws_pieces_and_text(tmp_path):
    def drawn(name, svg):
        (tmp_path / name).write_text(svg)
        subprocess.run(
            ["inkscape", "-o", tmp_path / f"{name}.png", tmp_path / name],
            capture_output=True,
            check=True,
        )
        return (tmp_path / f"{name}.png").read_bytes()

    kgraph(f"render - -o {tmp_path}/whole.svg", FOUR_KNIGHTS)
    svg = (tmp_path / "whole.svg").read_text()
    without_pieces = re.sub(r'<use xlink:href="#\w+p\d+"[^>]*>', "", svg)
    without_text = re.sub(r'<use xlink:href="#\w+g\d-\d+"[^>]*>', "", svg)
    assert (
        len({drawn("a.svg", svg), drawn("b.svg", without_pieces), drawn("c.svg", without_text)})
        == 3
    )


def test_poppler_finds_the_text_of_a_picture_and_of_a_booklet(tmp_path):
    title = "Żółw, Ωμέγα, Конь"
    puzzle, pdf = tmp_path / "puzzle.toml", tmp_path / "drawn.pdf"
    puzzle.write_text(f'title = "{title}"\n{FOUR_KNIGHTS}', encoding="utf-8")
    for puzzles, words in [(puzzle, "b4"), (f"{puzzle} {puzzle}", "Solutions")]:
        kgraph(f"render {puzzles} -o {pdf}")
        text = output(["pdftotext", pdf, "-"], "")
        assert title in text
        assert words in text
