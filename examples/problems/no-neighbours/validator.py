"""Exits with an error unless the input is legal."""

import sys

[n], a = [[int(token) for token in line.split(" ")] for line in sys.stdin]
assert 1 <= n <= 5 * 10**4
assert len(a) == n
assert all(1 <= value <= 10**9 for value in a)
