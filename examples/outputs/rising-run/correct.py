from bisect import bisect_left

n = int(input())
tails: list[int] = []
lengths = []
for value in map(int, input().split()):
    length = bisect_left(tails, value)
    tails[length : length + 1] = [value]
    lengths.append(length + 1)
chosen: list[int] = []
for i in reversed(range(n)):
    if lengths[i] == len(tails) - len(chosen):
        chosen.append(i + 1)
print(len(chosen))
print(*reversed(chosen))
