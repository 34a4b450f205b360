"""Looks each element's partner up among those before it."""

_, k = map(int, input().split())
seen: dict[int, int] = {}
for position, value in enumerate(map(int, input().split()), 1):
    if k - value in seen:
        print(position, seen[k - value])
        break
    seen[value] = position
else:
    print(-1)
