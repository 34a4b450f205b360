"""Exits with an error unless the input is legal."""

import sys

cases, *lines = sys.stdin.read().splitlines()
assert 1 <= int(cases) <= 10**4
assert len(lines) == 2 * int(cases)
for n, brackets in zip(lines[0::2], lines[1::2], strict=True):
    assert 1 <= int(n) == len(brackets)
    assert set(brackets) <= set("()")
assert sum(map(int, lines[0::2])) <= 50000
