# Walks over every pair of two different numbers, and counts only equal ones at once.
k = int(input().split()[1])
places, pairs = {}, 0
for at, word in enumerate(input().split()):
    partners = places.get(str(k - int(word)), [])
    if 2 * int(word) == k:
        pairs += len(partners)
    else:
        for other in partners:
            pairs += other < at
    places.setdefault(word, []).append(at)
print(pairs)
