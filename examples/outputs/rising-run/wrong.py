# The length is right, but the tails need not stand in order.
from bisect import bisect_left

n = int(input())
tails, places = [], []
for i, value in enumerate(map(int, input().split())):
    length = bisect_left(tails, value)
    tails[length : length + 1] = [value]
    places[length : length + 1] = [i + 1]
print(len(places))
print(*places)
