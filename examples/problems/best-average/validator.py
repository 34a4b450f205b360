"""Exits with an error unless the input is legal."""

import sys

[n, k], a = [[int(token) for token in line.split(" ")] for line in sys.stdin]
assert 1 <= k <= len(a) == n <= 1000
assert max(map(abs, a)) <= 10**6
