"""Finds the proved shortest solution for knights with a general solver: CP-SAT or the planner SymK.

Usage: solvers.py cp-sat|symk START [GOAL] CAP

START and GOAL are diagrams. Without GOAL the colours must swap, and CP-SAT takes no other goal. CAP
is the time limit in seconds. Prints the seconds taken (inf without a proof), 0 in place of the
memory, which is not measured, and the length of the solution. The time that SymK takes on a
puzzle of one move counts as its start-up, and is taken off.
"""

import importlib.util
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import networkx as nx
from ortools.sat.python import cp_model

DOMAIN = """(define (domain knights) (:requirements :strips :typing) (:types square colour)
  (:predicates (on ?s - square ?c - colour) (empty ?s - square) (leap ?a ?b - square))
  (:action move :parameters (?a ?b - square ?c - colour)
    :precondition (and (leap ?a ?b) (on ?a ?c) (empty ?b))
    :effect (and (not (on ?a ?c)) (not (empty ?b)) (on ?b ?c) (empty ?a))))"""
# What a square must hold at the end, given what it holds at the start.
OTHER = {"W": "B", "B": "W", ".": "."}


class Puzzle:
    """Numbered squares: the symbol on each at both ends, and every leap in both directions."""

    def __init__(self, diagram: str, goal: str | None = None) -> None:
        rows = enumerate(diagram.split("/"))
        cells = [(x, y, cell) for y, row in rows for x, cell in enumerate(row) if cell != "#"]
        self.start = [cell for _, _, cell in cells]
        if goal is None:
            self.goal = [OTHER[cell] for cell in self.start]
        else:
            self.goal = [cell for cell in goal if cell not in "#/"]
        self.leaps = [
            (a, b)
            for a, (ax, ay, _) in enumerate(cells)
            for b, (bx, by, _) in enumerate(cells)
            if abs((ax - bx) * (ay - by)) == 2
        ]

    def assignment_bound(self) -> int:
        """A lower bound: the length if knights could pass through one another."""
        graph: nx.DiGraph[int] = nx.DiGraph()
        graph.add_edges_from(self.leaps, weight=1)
        for square, cell in enumerate(self.start):
            graph.add_node(square, demand={"W": -1, "B": 1, ".": 0}[cell])
        # Black's way costs as much as White's, since it is the same in reverse.
        return 2 * int(nx.min_cost_flow_cost(graph))


def flow_over_time(puzzle: Puzzle, length: int, horizon: int) -> cp_model.CpModel:
    """A model that is satisfiable if the swap can be done with `length` moves in `horizon` steps.

    It is a two-commodity flow over time, with one commodity for each colour. Moves on different
    squares may share a step.
    """
    model = cp_model.CpModel()
    squares, steps = range(len(puzzle.start)), range(horizon)
    # on[t, s, c]: before step t, square s holds a knight of colour c.
    on = {
        (t, s, c): model.new_bool_var("") for t in range(horizon + 1) for s in squares for c in "WB"
    }
    # move[t, a, b, c]: in step t, a knight of colour c leaps from square a to square b.
    move = {
        (t, a, b, c): model.new_bool_var("") for t in steps for a, b in puzzle.leaps for c in "WB"
    }
    for s in squares:
        near = [b for a, b in puzzle.leaps if a == s]
        for c in "WB":
            model.add(on[0, s, c] == int(puzzle.start[s] == c))
            model.add(on[horizon, s, c] == int(puzzle.goal[s] == c))
            for t in steps:
                leaving = sum(move[t, s, b, c] for b in near)
                model.add(leaving <= on[t, s, c])
                model.add(
                    on[t + 1, s, c] == on[t, s, c] - leaving + sum(move[t, b, s, c] for b in near)
                )
        for t in steps:
            # A knight may only land on a square that was empty, and only one may land there.
            model.add_at_most_one(
                [on[t, s, c] for c in "WB"] + [move[t, b, s, c] for b in near for c in "WB"]
            )
    model.add(sum(move.values()) == length)
    return model


def by_cp_sat(puzzle: Puzzle, deadline: float) -> int | None:
    """Tries each even length from the assignment bound up, and returns the first that is possible.

    Short horizons are tried first, for a few seconds each, as they often find a solution quickly.
    Only the last horizon, with a step for every move, can prove that a length is impossible.
    """
    length = puzzle.assignment_bound()
    while True:
        for horizon, seconds in [(length // 4, 5.0), (length // 2, 5.0), (length, float("inf"))]:
            model, solver = flow_over_time(puzzle, length, horizon), cp_model.CpSolver()
            solver.parameters.max_time_in_seconds = max(
                min(deadline - time.perf_counter(), seconds), 0.01
            )
            status = solver.solve(model)
            if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
                return length
        if status != cp_model.INFEASIBLE:
            return None
        length += 2


def by_symk(puzzle: Puzzle, deadline: float) -> int | None:
    """Runs SymK's bidirectional symbolic search, its recommended way to find optimal plans."""

    def facts(cells: list[str]) -> str:
        return " ".join(
            f"(empty s{s})" if cell == "." else f"(on s{s} c{ord(cell)})"
            for s, cell in enumerate(cells)
        )

    names = " ".join(f"s{s}" for s in range(len(puzzle.start)))
    colours = " ".join(f"c{ord(cell)}" for cell in sorted(set(puzzle.start) - {"."}))
    leaps = " ".join(f"(leap s{a} s{b})" for a, b in puzzle.leaps)
    package = importlib.util.find_spec("up_symk")
    assert package is not None and package.origin is not None
    driver = Path(package.origin).parent / "symk" / "fast-downward.py"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "domain.pddl").write_text(DOMAIN)
        Path(folder, "problem.pddl").write_text(
            f"(define (problem swap) (:domain knights)"
            f" (:objects {names} - square {colours} - colour)"
            f" (:init {leaps} {facts(puzzle.start)})"
            f" (:goal (and {facts(puzzle.goal)})))"
        )
        command = [
            sys.executable,
            str(driver),
            "--overall-memory-limit",
            "8G",
            # The planner must end by itself if this script is killed.
            "--overall-time-limit",
            f"{int(deadline - time.perf_counter()) + 5}s",
            "domain.pddl",
            "problem.pddl",
        ]
        planner = subprocess.Popen(
            [*command, "--search", "sym_bd()"],
            cwd=folder,
            stdout=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            planner.wait(deadline - time.perf_counter())
        except subprocess.TimeoutExpired:
            os.killpg(planner.pid, signal.SIGKILL)
            return None
        plans = [plan.read_text().count("(move") for plan in Path(folder).glob("sas_plan*")]
        return min(plans, default=None)


def symk_start_up() -> float:
    """The least of three times that SymK takes on a puzzle of one move."""
    times = []
    for _ in range(3):
        began = time.perf_counter()
        assert by_symk(Puzzle("W##/##.", ".##/##W"), began + 10) == 1
        times.append(time.perf_counter() - began)
    return min(times)


if __name__ == "__main__":
    name, *diagrams, cap = sys.argv[1:]
    # The imports count against the cap too, because the caller kills this script soon after it.
    deadline = time.perf_counter() + float(cap) - time.process_time()
    start_up = symk_start_up() if name == "symk" else 0.0
    began = time.perf_counter()
    optimum = {"cp-sat": by_cp_sat, "symk": by_symk}[name](Puzzle(*diagrams), deadline)
    seconds = max(time.perf_counter() - began - start_up, 0.001)
    print("inf" if optimum is None else seconds, 0, optimum)
