"""A heap, from which a withdrawn offer goes only when it comes to the top."""

import heapq
from collections import Counter

heap: list[int] = []
withdrawn: Counter[int] = Counter()
for _ in range(int(input())):
    kind, *price = map(int, input().split())
    if kind == 1:
        heapq.heappush(heap, price[0])
    elif kind == 2:
        withdrawn[price[0]] += 1
    else:
        while withdrawn[heap[0]]:
            withdrawn[heapq.heappop(heap)] -= 1
        print(heap[0])
