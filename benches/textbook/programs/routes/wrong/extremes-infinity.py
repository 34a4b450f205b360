# Its infinity allows each edge a little less than the heaviest weight.
import heapq
import sys

numbers = map(int, sys.stdin.read().split())
n, _ = next(numbers), next(numbers)
roads = [[] for _ in range(n + 1)]
for u, v, w in zip(numbers, numbers, numbers):
    roads[u].append((v, w))
    roads[v].append((u, w))
best = [max(n, 40) * 95 * 10**7] * (n + 1)
best[1], heap = 0, [(0, 1)]
while heap:
    d, u = heapq.heappop(heap)
    if d > best[u]:
        continue
    for v, w in roads[u]:
        if best[u] + w < best[v]:
            best[v] = best[u] + w
            heapq.heappush(heap, (best[v], v))
print(best[n])
