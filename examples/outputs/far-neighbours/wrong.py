# The two halves meet at neighbouring numbers when N is 4.
n = int(input())
print(*range(1, n + 1, 2), *range(2, n + 1, 2))
