"""Assumes that a longer run than K is never better."""

from itertools import accumulate

n, k = map(int, input().split())
total = [0, *accumulate(map(int, input().split()))]
print(f"{max(total[start + k] - total[start] for start in range(n - k + 1)) / k:.7f}")
