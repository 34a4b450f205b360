"""Looks to the right only where there is no well to the left."""

count = int(input())
distances = [0 if height == "0" else count for height in input().split()]
for _ in range(2):
    for at in range(1, count):
        if distances[at] >= count:
            distances[at] = distances[at - 1] + 1
    distances.reverse()
print(*distances)
