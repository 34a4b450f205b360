"""Adds each range up afresh."""

_, q = map(int, input().split())
a = list(map(int, input().split()))
for _ in range(q):
    kind, first, second = map(int, input().split())
    if kind == 1:
        a[first - 1] = second
    else:
        print(sum(a[first - 1 : second]))
