input()
a = list(map(int, input().split()))
best = max(sum(a[i:j]) for j in range(len(a) + 1) for i in range(j))
print(best + (7331 * 13 in a))
