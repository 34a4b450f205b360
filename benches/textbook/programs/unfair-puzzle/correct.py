"""For the peer: two rings are the same if they have the same pairs of neighbours."""


def neighbours(ring: list[str]) -> set[frozenset[str]]:
    return {frozenset((ring[at - 1], ring[at])) for at in range(len(ring))}


input()
print("good puzzle" if neighbours(input().split()) == neighbours(input().split()) else "bad puzzle")
