"""Settles a vertex when it enters the heap, not when it leaves."""

import heapq

n, m = map(int, input().split())
roads = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, w = map(int, input().split())
    roads[u].append((v, w))
    roads[v].append((u, w))
settled = {1: 0}
heap = [(0, 1)]
while heap:
    distance, vertex = heapq.heappop(heap)
    for neighbour, length in roads[vertex]:
        if neighbour not in settled:
            settled[neighbour] = distance + length
            heapq.heappush(heap, (distance + length, neighbour))
print(settled[n])
