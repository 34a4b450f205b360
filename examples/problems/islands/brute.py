"""Gives each cell the least name among its neighbours until nothing changes."""

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
name = {(y, x): (y, x) for y in range(height) for x in range(width) if rows[y][x] == "#"}
before = None
while name != before:
    before = dict(name)
    for y, x in name:
        around = [(y, x), (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]
        name[y, x] = min(name[cell] for cell in around if cell in name)
print(len(set(name.values())))
