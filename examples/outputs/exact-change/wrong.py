# The table is filled upwards, so a coin can be used twice.
for _ in range(int(input())):
    n, total = map(int, input().split())
    ways = {0: []}
    for i, coin in enumerate(map(int, input().split()), 1):
        for paid in range(total):
            if paid in ways:
                ways[paid + coin] = ways[paid] + [i]
    print("YES", len(ways[total]), *ways[total]) if total in ways else print("NO")
