"""A run of 2K or more splits into two, and one of them is at least as good."""

from itertools import accumulate

n, k = map(int, input().split())
total = [0, *accumulate(map(int, input().split()))]
runs = ((start, length) for length in range(k, 2 * k) for start in range(n - length + 1))
print(f"{max((total[start + length] - total[start]) / length for start, length in runs):.7f}")
