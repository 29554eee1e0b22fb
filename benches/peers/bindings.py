"""Solves a puzzle again and again through the Python package. Usage: bindings.py START TIMES CAP"""

import resource
import statistics
import sys
import time

import kgraph


def timed(puzzle: kgraph.Puzzle, times: int) -> float:
    began = time.perf_counter()
    for _ in range(times):
        puzzle.solve()
    return time.perf_counter() - began


if __name__ == "__main__":
    puzzle = kgraph.Puzzle(sys.argv[1])
    seconds = statistics.median(timed(puzzle, int(sys.argv[2])) for _ in range(5))
    print(seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, puzzle.solve().length)
