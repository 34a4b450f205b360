"""Sends only one value home from each place."""

n = int(input())
p = [int(token) - 1 for token in input().split()]
swaps = 0
for place in range(n):
    if (home := p[place]) != place:
        p[place], p[home] = p[home], home
        swaps += 1
print(swaps)
