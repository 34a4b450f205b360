"""Counts each number's partners among those before it, by keys that cannot be made to collide."""

k = int(input().split()[1])
seen: dict[str, int] = {}
pairs = 0
for word in input().split():
    pairs += seen.get(str(k - int(word)), 0)
    seen[word] = seen.get(word, 0) + 1
print(pairs)
