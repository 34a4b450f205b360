import sys
import threading


def pop(ring, at, padding):
    if padding:
        return pop(ring, at, padding - 1)
    number, move = ring.pop(at)
    print(number)
    if ring:
        pop(ring, (at + move - (move > 0)) % len(ring), 20)


def main():
    sys.stdin.readline()
    pop(list(enumerate(map(int, sys.stdin.readline().split()), 1)), 0, 0)


assert sys.getrecursionlimit() < 10**5 and threading.stack_size() == 0
sys.setrecursionlimit(10**6)
threading.stack_size(1 << 27)
threading.Thread(target=main).start()
