"""Has no wall between the rows, so it steps from the end of one to the start of the next."""

height, width = map(int, input().split())
wall = "#" * width
squares = wall + "".join(input() for _ in range(height)) + wall
queue = [squares.index("S")]
steps = {queue[0]: 0}
for at in queue:
    for near in (at - 1, at + 1, at - width, at + width):
        if squares[near] != "#" and near not in steps:
            steps[near] = steps[at] + 1
            queue.append(near)
print(steps[squares.index("G")])
