"""Computes with networkx what `kgraph analyze` computes, for a knight on a square board.

Usage: structure.py SIDE CAP

Prints the seconds, the peak memory in KiB, the Wiener index and the independence number. The other
quantities are computed only for their time. CAP is ignored: the benchmark passes it to every
script.
"""

import resource
import sys
import time
from itertools import product

import networkx as nx


def analyze(side: int) -> str:
    graph: nx.Graph[tuple[int, int]] = nx.Graph()
    for (file, rank), (across, up) in product(
        product(range(side), repeat=2), [(1, 2), (2, 1), (2, -1), (1, -2)]
    ):
        if file + across < side and 0 <= rank + up < side:
            graph.add_edge((file, rank), (file + across, rank + up))
    # One pass over all distances gives the diameter, radius, centre and Wiener index.
    reaches = [
        (max(row.values()), sum(row.values()))
        for _, row in nx.all_pairs_shortest_path_length(graph)
    ]
    nx.number_connected_components(graph)
    nx.is_bipartite(graph)
    nx.girth(graph)
    list(nx.articulation_points(graph))
    list(nx.bridges(graph))
    nx.betweenness_centrality(graph)
    # By König's theorem, a largest independent set has one square fewer for each matched pair.
    matching = nx.bipartite.hopcroft_karp_matching(graph)
    return f"{sum(total for _, total in reaches) // 2} {len(graph) - len(matching) // 2}"


if __name__ == "__main__":
    began = time.perf_counter()
    answer = analyze(int(sys.argv[1]))
    print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, answer)
