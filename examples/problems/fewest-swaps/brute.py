"""Fetches each value to its place in turn."""

n = int(input())
p = list(map(int, input().split()))
swaps = 0
for place in range(n):
    source = p.index(place + 1)
    if source != place:
        p[place], p[source] = p[source], p[place]
        swaps += 1
print(swaps)
