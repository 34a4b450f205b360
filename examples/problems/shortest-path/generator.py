"""A connected graph of about forty edges."""

import random
import sys

random.seed(int(sys.argv[1]))
n, m = random.randint(15, 20), random.randint(36, 42)
edges = {(random.randrange(1, v), v) for v in range(2, n + 1)}
while len(edges) < m:
    u, v = sorted(random.sample(range(1, n + 1), 2))
    edges.add((u, v))
print(n, m)
for u, v in random.sample(sorted(edges), m):
    print(u, v, random.randint(1, 10**9))
