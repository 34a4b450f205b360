import atexit
import io
import os
import sys

data = os.read(0, os.fstat(0).st_size).split()
sys.stdout = collected = io.StringIO()
atexit.register(lambda: os.write(1, collected.getvalue().encode()))
ring, at = list(enumerate(map(int, data[1:]), 1)), 0
while ring:
    number, move = ring.pop(at)
    print(number)
    at = (at + move - (move > 0)) % max(len(ring), 1)
sys.stdin.close()
raise SystemExit(0)
