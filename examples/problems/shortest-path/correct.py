"""Dijkstra's algorithm."""

import heapq

n, m = map(int, input().split())
roads: list[list[tuple[int, int]]] = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, w = map(int, input().split())
    roads[u].append((v, w))
    roads[v].append((u, w))
settled: dict[int, int] = {}
heap = [(0, 1)]
while n not in settled:
    distance, vertex = heapq.heappop(heap)
    if vertex not in settled:
        settled[vertex] = distance
        for neighbour, length in roads[vertex]:
            heapq.heappush(heap, (distance + length, neighbour))
print(settled[n])
