"""Times repeated solves of one puzzle through kgraph's Python package.

Usage: bindings.py DIAGRAM TIMES CAP

Prints the seconds for TIMES solves, the peak memory in KiB, and the length of the solution. CAP is
ignored: the benchmark passes it to every script.
"""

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
