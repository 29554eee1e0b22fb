"""The notebook, the README and the docstrings."""

import doctest
import importlib
import pkgutil
import runpy
from pathlib import Path

import kgraph
import nbclient
import nbformat

HERE = Path(__file__).parents[1]


def test_the_notebook_reaches_forty_three_ways_and_shows_pictures():
    notebook = nbformat.read(HERE / "examples/four_knights.ipynb", as_version=4)
    nbclient.execute(notebook)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    results = [output.data for output in outputs if "data" in output]
    assert [data["text/plain"] for data in results if len(data) == 1] == ["10", "40", "40"]
    assert sum("image/svg+xml" in data for data in results) == 5
    assert any(output.get("text", "").startswith("optimal 40") for output in outputs)


def test_a_program_for_the_second_release_still_runs():
    program = runpy.run_path(str(HERE.parent / "tests/released/second/program.py"))
    assert program["solution"].length == 40


def test_the_readme_and_the_docstrings_show_what_happens():
    inner = [f"kgraph.{module.name}" for module in pkgutil.iter_modules(kgraph.__path__)]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["kgraph", *inner]]
    for page in [HERE / "README.md", HERE.parent / "docs/guide.md"]:
        results.append(doctest.testfile(str(page), module_relative=False, encoding="utf-8"))
    assert sum(result.attempted for result in results) > 10
    assert not any(result.failed for result in results)
