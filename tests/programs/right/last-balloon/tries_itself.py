from itertools import accumulate


def solution(a):
    print("length", len(a))
    return len({*accumulate(a, min), *accumulate(reversed(a), min)})


print(solution([9, -1, -5]))
assert solution([1]) == 2, "a mistaken check of its own"
