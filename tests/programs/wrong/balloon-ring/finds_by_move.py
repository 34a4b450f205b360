# wrong-answer at size 2: looks a balloon up by its move, which may repeat.
from collections import deque

n = int(input())
moves = list(map(int, input().split()))
ring = deque(moves)
while ring:
    move = ring.popleft()
    print(moves.index(move) + 1, end=" ")
    ring.rotate(1 - move if move > 0 else -move)
