"""Exits with an error unless the input is legal."""

import sys

[n], p = [[int(token) for token in line.split(" ")] for line in sys.stdin]
assert 1 <= n <= 50000
assert sorted(p) == list(range(1, n + 1))
