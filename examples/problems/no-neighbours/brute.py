"""Takes or leaves each element."""


def best(a: list[int]) -> int:
    return max(a[0] + best(a[2:]), best(a[1:])) if a else 0


input()
print(best(list(map(int, input().split()))))
