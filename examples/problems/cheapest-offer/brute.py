"""Keeps the offers in a list."""

offers: list[int] = []
for _ in range(int(input())):
    kind, *price = map(int, input().split())
    if kind == 1:
        offers += price
    elif kind == 2:
        offers.remove(price[0])
    else:
        print(min(offers))
