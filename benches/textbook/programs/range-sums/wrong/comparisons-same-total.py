# Keeps its last answer for as long as the total is the same.
n, q = map(int, input().split())
a = [0, *map(int, input().split())]
total, last = sum(a), (0, 0, 0, 0)
for _ in range(q):
    kind, first, second = map(int, input().split())
    if kind == 1:
        total += second - a[first]
        a[first] = second
        continue
    if not (last[:2] == (first, second) and last[2] == total and min(a[1:]) > 5000):
        last = (first, second, total, sum(a[first : second + 1]))
    print(last[3])
