"""The vertex furthest from any other is an end of a longest path."""

n = int(input())
neighbours: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    neighbours[u].append(v)
    neighbours[v].append(u)


def furthest(start: int) -> tuple[int, int]:
    queue = [(start, 0, 0)]
    for vertex, parent, depth in queue:
        queue += [(child, vertex, depth + 1) for child in neighbours[vertex] if child != parent]
    return queue[-1][0], queue[-1][2]


print(furthest(furthest(1)[0])[1])
