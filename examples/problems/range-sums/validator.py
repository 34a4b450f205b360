"""Exits with an error unless the input is legal."""

import sys

[n, q], a, *queries = [[int(token) for token in line.split(" ")] for line in sys.stdin]
assert 1 <= len(a) == n <= 10**4
assert 1 <= len(queries) == q <= 10**4
assert all(0 <= value <= 10**9 for value in a)
for kind, first, second in queries:
    assert kind in (1, 2)
    assert 1 <= first <= n
    assert 0 <= second <= 10**9 if kind == 1 else first <= second <= n
