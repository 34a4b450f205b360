"""Exits with an error unless the input is legal."""

import sys

[n], *edges = [[int(token) for token in line.split(" ")] for line in sys.stdin]
assert 2 <= n <= 20000
assert len(edges) == n - 1
group = {vertex: [vertex] for vertex in range(1, n + 1)}
for u, v in edges:
    small, large = sorted((group[u], group[v]), key=len)
    assert small is not large, "the edges form a cycle"
    large += small
    group.update(dict.fromkeys(small, large))
