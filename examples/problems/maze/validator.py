"""Exits with an error unless the input is legal."""

import sys

first, *rows = sys.stdin.read().splitlines()
height, width = map(int, first.split(" "))
assert 1 <= height == len(rows) <= 300
assert 1 <= width <= 300
assert all(len(row) == width and set(row) <= set(".#SG") for row in rows)
unseen = {(r, c): rows[r][c] for r in range(height) for c in range(width) if rows[r][c] != "#"}
[start], [goal] = ([place for place in unseen if unseen[place] == mark] for mark in "SG")
pending = [start]
while pending:
    r, c = pending.pop()
    if unseen.pop((r, c), None):
        pending += [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
assert goal not in unseen
