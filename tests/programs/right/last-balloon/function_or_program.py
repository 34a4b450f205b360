from itertools import accumulate


def solution(n, a):
    return len({*accumulate(a[:n], min), *accumulate(reversed(a), min)})


print(solution(int(input()), list(map(int, input().split()))))
