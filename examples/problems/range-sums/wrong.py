"""A Fenwick tree that forgets to store the new value in A."""

n, q = map(int, input().split())
a = [0, *map(int, input().split())]
tree = [0] * (n + 1)


def add(position, amount):
    while position <= n:
        tree[position] += amount
        position += position & -position


def prefix(end):
    return tree[end] + prefix(end & (end - 1)) if end else 0


for position in range(1, n + 1):
    add(position, a[position])
for _ in range(q):
    kind, first, second = map(int, input().split())
    if kind == 1:
        add(first, second - a[first])
    else:
        print(prefix(second) - prefix(first - 1))
