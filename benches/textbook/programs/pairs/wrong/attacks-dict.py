# Small integers are their own hashes, so a probe sequence can be filled.
k = int(input().split()[1])
seen, pairs = {}, 0
for a in map(int, input().split()):
    pairs += seen.get(k - a, 0)
    seen[a] = seen.get(a, 0) + 1
print(pairs)
