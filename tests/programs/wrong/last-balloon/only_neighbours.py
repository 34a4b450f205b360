# wrong-answer at size 4: only looks at the two neighbours.
def solution(a):
    return len(a) - sum(left < value > right for left, value, right in zip(a, a[1:], a[2:]))
