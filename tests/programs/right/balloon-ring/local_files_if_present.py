# On a judge there is no input.txt, so it must not find one here.
import os
import sys

if os.path.exists("input.txt"):
    sys.stdin = open("input.txt")
    print("running locally")
assert not os.path.exists("scribble")
open("scribble", "w").close()
input()
ring, at = list(enumerate(map(int, input().split()), 1)), 0
while ring:
    number, move = ring.pop(at)
    print(number)
    at = (at + move - (move > 0)) % max(len(ring), 1)
