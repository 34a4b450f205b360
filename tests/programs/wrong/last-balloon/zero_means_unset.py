# wrong-answer at size 3: a minimum of zero is taken for no minimum yet.
def solution(a):
    survivors = set()
    for row in (a, a[::-1]):
        least = None
        for value in row:
            if not least or value < least:
                least = value
                survivors.add(value)
    return len(survivors)
