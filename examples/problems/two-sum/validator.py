"""Exits with an error unless the input is legal."""

import sys

[n, k], a = [[int(token) for token in line.split(" ")] for line in sys.stdin]
assert 2 <= len(a) == n <= 5 * 10**4
assert 1 <= k <= 2 * 10**9
assert 1 <= min(a) <= max(a) <= 10**9
