"""One pass from each end."""

count = int(input())
distances = [0 if height == "0" else count for height in input().split()]
for _ in range(2):
    for at in range(1, count):
        distances[at] = min(distances[at], distances[at - 1] + 1)
    distances.reverse()
print(*distances)
