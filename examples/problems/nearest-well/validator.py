"""Exits with an error unless the input is legal."""

import sys

[count], heights = [[int(token) for token in line.split(" ")] for line in sys.stdin]
assert 1 <= count == len(heights) <= 2 * 10**5
assert min(heights) == 0
assert max(heights) <= 10**9
