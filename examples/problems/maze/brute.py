"""Grows the set of the squares reached, one step at a time."""

height, width = map(int, input().split())
squares = {(row, column): mark for row in range(height) for column, mark in enumerate(input())}
reached = {place for place, mark in squares.items() if mark == "S"}
steps = 0
while all(squares[place] != "G" for place in reached):
    near = {(r + dr, c + dc) for r, c in reached for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))}
    reached |= {place for place in near if squares.get(place, "#") != "#"}
    steps += 1
print(steps)
