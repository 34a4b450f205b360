"""Relaxes every edge N times."""

n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
distance = [0, 0] + [10**18] * (n - 1)
for u, v, w in (edge for _ in range(n) for edge in edges):
    distance[u] = min(distance[u], distance[v] + w)
    distance[v] = min(distance[v], distance[u] + w)
print(distance[n])
