for _ in range(int(input())):
    n, total = map(int, input().split())
    ways: dict[int, list[int]] = {0: []}
    for i, coin in enumerate(map(int, input().split()), 1):
        ways |= {paid + coin: [i, *way] for paid, way in ways.items()}
    if total in ways:
        print("YES", len(ways[total]), *ways[total])
    else:
        print("NO")
