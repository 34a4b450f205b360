"""Sends the value in each place home until the right one arrives."""

n = int(input())
p = [int(token) - 1 for token in input().split()]
swaps = 0
for place in range(n):
    while (home := p[place]) != place:
        p[place], p[home] = p[home], home
        swaps += 1
print(swaps)
