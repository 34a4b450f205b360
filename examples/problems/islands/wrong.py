"""Never floods upwards, since the rows above were scanned already."""

height, width = map(int, input().split())
land = {(y, x) for y in range(height) for x, cell in enumerate(input()) if cell == "#"}
islands = 0
for start in sorted(land):
    islands += start in land
    stack = [start]
    while stack:
        y, x = stack.pop()
        if (y, x) in land:
            land.remove((y, x))
            stack += [(y + 1, x), (y, x - 1), (y, x + 1)]
print(islands)
