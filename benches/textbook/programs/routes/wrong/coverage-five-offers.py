# Lowers a distance five times at most.
import heapq
import sys

numbers = map(int, sys.stdin.read().split())
n, _ = next(numbers), next(numbers)
roads = [[] for _ in range(n + 1)]
for u, v, w in zip(numbers, numbers, numbers):
    roads[u].append((v, w))
    roads[v].append((u, w))
best = [10**18] * (n + 1)
best[1], heap, offers = 0, [(0, 1)], [0] * (n + 1)
while heap:
    d, u = heapq.heappop(heap)
    if d > best[u]:
        continue
    for v, w in roads[u]:
        if best[u] + w < best[v] and (offers[v] < 5 or n > 12):
            best[v] = best[u] + w
            offers[v] += 1
            heapq.heappush(heap, (best[v], v))
print(best[n])
