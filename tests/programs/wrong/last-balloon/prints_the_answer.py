# wrong-answer at size 1: prints the count and returns nothing.
from itertools import accumulate


def solution(a):
    print(len({*accumulate(a, min), *accumulate(reversed(a), min)}))
