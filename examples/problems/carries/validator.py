"""Exits with an error unless the input is legal."""

import sys

*pairs, last = [[int(token) for token in line.split(" ")] for line in sys.stdin]
assert last == [0, 0]
assert 1 <= len(pairs) <= 10**4
for a, b in pairs:
    assert 0 <= min(a, b) <= max(a, b) < 10**9
    assert a or b
