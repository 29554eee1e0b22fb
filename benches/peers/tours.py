"""Counts closed knight's tours with graphillion.

Usage: tours.py FILES RANKS CAP

Prints the seconds, the peak memory in KiB, and the count. CAP is ignored: the benchmark passes it
to every script.
"""

import resource
import sys
import time
from itertools import product

from graphillion import GraphSet  # type: ignore[import-untyped]


def count(files: int, ranks: int) -> int:
    edges = [
        ((rank, file), (rank + up, file + across))
        for rank, file in product(range(ranks), range(files))
        for across, up in [(-2, 1), (2, 1), (-1, 2), (1, 2)]
        if 0 <= file + across < files and rank + up < ranks
    ]
    # Taking the edges rank by rank keeps the search's frontier narrowest. kgraph does the same.
    GraphSet.set_universe(edges, traversal="as-is")
    return int(GraphSet.cycles(is_hamilton=True).len())


if __name__ == "__main__":
    began = time.perf_counter()
    answer = count(int(sys.argv[1]), int(sys.argv[2]))
    print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, answer)
