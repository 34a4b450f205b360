# wrong-answer at size 3: takes deque.rotate to turn the other way.
from collections import deque

n = int(input())
ring = deque(enumerate(map(int, input().split()), 1))
while ring:
    number, move = ring.popleft()
    print(number, end=" ")
    ring.rotate(move - 1 if move > 0 else move + 1)
