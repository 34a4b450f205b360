"""Exits with an error unless the input is legal."""

import sys

[n, m], *edges = [[int(token) for token in line.split(" ")] for line in sys.stdin]
assert 2 <= n <= 20000
assert len(edges) == len({(u, v) for u, v, _ in edges}) == m <= 20000
assert all(1 <= u < v <= n and 1 <= w <= 10**9 for u, v, w in edges)
reached = {1}
while crossing := [(u, v) for u, v, _ in edges if (u in reached) != (v in reached)]:
    reached.update(*crossing)
assert len(reached) == n, "the graph is not connected"
