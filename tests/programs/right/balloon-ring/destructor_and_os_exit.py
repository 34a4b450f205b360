import os
import sys
from collections import Counter


class Printer(list):
    def __del__(self):
        print(*self, flush=True)


Counter.runs = getattr(Counter, "runs", 0) + 1
n, *moves = map(int, sys.stdin.buffer.read().split())
ring, at, order = list(enumerate(moves, Counter.runs)), 0, Printer()
while ring:
    number, move = ring.pop(at)
    order.append(number)
    at = (at + move - (move > 0)) % max(len(ring), 1)
if n % 2:
    del order
    os._exit(0)
