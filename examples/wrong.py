from collections import deque

input()
ring = deque(enumerate(map(int, input().split()), 1))
order = []
while ring:
    number, move = ring.popleft()
    order.append(number)
    ring.rotate(-move)
print(*order)
