# The same, for the set that guards the counts.
k = int(input().split()[1])
seen, counts, pairs = set(), {}, 0
for a in map(int, input().split()):
    if k - a in seen:
        pairs += counts[str(k - a)]
    seen.add(a)
    counts[str(a)] = counts.get(str(a), 0) + 1
print(pairs)
