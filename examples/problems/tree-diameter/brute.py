"""Strips all leaves, again and again."""

from collections import Counter

edges = [tuple(input().split()) for _ in range(int(input()) - 1)]
length = 0
while edges:
    length += min(len(edges), 2)
    degree = Counter(end for edge in edges for end in edge)
    edges = [(u, v) for u, v in edges if degree[u] > 1 and degree[v] > 1]
print(length)
