"""Exits with an error unless the input is legal."""

import sys
from collections import Counter

[count], *queries = [[int(token) for token in line.split(" ")] for line in sys.stdin]
assert 1 <= count == len(queries) <= 2 * 10**5
offers: Counter[int] = Counter()
standing = 0
for query in queries:
    if query == [3]:
        assert standing > 0
        continue
    kind, price = query
    assert kind in (1, 2)
    assert 1 <= price <= 10**9
    change = 1 if kind == 1 else -1
    offers[price] += change
    standing += change
    assert offers[price] >= 0
