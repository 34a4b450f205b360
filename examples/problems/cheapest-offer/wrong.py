"""Remembers that a price was withdrawn, but not how often."""

import heapq

heap: list[int] = []
withdrawn: set[int] = set()
for _ in range(int(input())):
    kind, *price = map(int, input().split())
    if kind == 1:
        heapq.heappush(heap, price[0])
    elif kind == 2:
        withdrawn.add(price[0])
    else:
        while heap[0] in withdrawn:
            withdrawn.remove(heapq.heappop(heap))
        print(heap[0])
