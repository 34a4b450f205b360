"""Tries every run."""

n, k = map(int, input().split())
a = list(map(int, input().split()))
runs = (a[start:end] for start in range(n) for end in range(start + k, n + 1))
print(f"{max(sum(run) / len(run) for run in runs):.12f}")
