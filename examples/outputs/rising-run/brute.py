from itertools import combinations

n = int(input())
a = list(map(int, input().split()))
choices = (chosen for k in range(n, 0, -1) for chosen in combinations(range(n), k))
best = next(it for it in choices if all(a[i] < a[j] for i, j in zip(it, it[1:])))
print(len(best))
print(*(i + 1 for i in best))
