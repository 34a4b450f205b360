"""Keeps the best sums with and without the latest element."""

input()
taken = left = 0
for value in map(int, input().split()):
    taken, left = left + value, max(taken, left)
print(max(taken, left))
