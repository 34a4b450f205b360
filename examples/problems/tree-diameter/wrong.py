"""Assumes that a longest path goes through vertex 1."""

n = int(input())
neighbours = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    neighbours[u].append(v)
    neighbours[v].append(u)
depths = []
for branch in neighbours[1]:
    queue = [(branch, 1, 1)]
    for vertex, parent, depth in queue:
        queue += [(child, vertex, depth + 1) for child in neighbours[vertex] if child != parent]
    depths.append(queue[-1][2])
print(sum(sorted(depths)[-2:]))
