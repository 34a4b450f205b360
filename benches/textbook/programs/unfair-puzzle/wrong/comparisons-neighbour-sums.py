# Compares two sums over the pairs of neighbours, in place of the pairs.
def sums(ring):
    pairs = list(zip(ring, ring[1:] + ring[:1]))
    return sum(x * y for x, y in pairs), sum(abs(x - y) for x, y in pairs)


input()
first, second = (sums(list(map(int, input().split()))) for _ in range(2))
print("good puzzle" if first == second else "bad puzzle")
