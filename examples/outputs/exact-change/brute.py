from itertools import combinations

for _ in range(int(input())):
    n, total = map(int, input().split())
    coins = list(map(int, input().split()))
    choices = (chosen for k in range(n + 1) for chosen in combinations(range(n), k))
    found = next((it for it in choices if sum(coins[i] for i in it) == total), None)
    if found is None:
        print("NO")
    else:
        print("YES", len(found), " ".join(str(i + 1) for i in found), sep="\n")
