"""Balloon-ring by walking one step at a time, as a stress loop's user would write it."""

n = int(input())
moves = list(map(int, input().split()))
order = [1]
at = 0
while len(order) < n:
    move = moves[at]
    for _ in range(abs(move)):
        at = (at + move // abs(move)) % n
        while at + 1 in order:
            at = (at + move // abs(move)) % n
    order.append(at + 1)
print(*order)
