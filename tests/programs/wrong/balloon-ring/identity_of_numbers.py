# runtime-error at size 257: `is` only works for the integers that Python caches.
from collections import deque

n = int(input())
ring = deque(enumerate(map(int, input().split()), 1))
order = []
count = len
while count(order) is not n:
    number, move = ring.popleft()
    order.append(number)
    ring.rotate(1 - move if move > 0 else -move)
print(*order)
