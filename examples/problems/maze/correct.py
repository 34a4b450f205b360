"""Breadth-first search over the rows in one string, with walls between and around them."""

height, width = map(int, input().split())
wall = "#" * (width + 1)
squares = wall + "".join(input() + "#" for _ in range(height)) + wall
queue = [squares.index("S")]
steps = {queue[0]: 0}
for at in queue:
    for near in (at - 1, at + 1, at - width - 1, at + width + 1):
        if squares[near] != "#" and near not in steps:
            steps[near] = steps[at] + 1
            queue.append(near)
print(steps[squares.index("G")])
