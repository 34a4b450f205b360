"""Lets an element be its own partner."""

_, k = map(int, input().split())
position = {value: at for at, value in enumerate(map(int, input().split()), 1)}
pairs = (f"{at} {position[k - value]}" for value, at in position.items() if k - value in position)
print(next(pairs, -1))
