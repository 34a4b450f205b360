"""The depth must never fall below zero, and must end there."""

from itertools import accumulate

for _ in range(int(input())):
    input()
    depths = list(accumulate(1 if bracket == "(" else -1 for bracket in input()))
    print("Yes" if min(depths) == depths[-1] == 0 else "No")
