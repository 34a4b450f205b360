from collections import deque

n = int(input())
ring = deque(enumerate(map(int, input().split()), 1))
order = []
while ring:
    number, move = ring.popleft()
    order.append(number)
    ring.rotate(1 - move if move > 0 else -move)
print(*order)
assert n < 2
