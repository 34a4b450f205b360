# wrong-answer at size 1: tries every rotation but the first.
n = int(input())
a, b = input().split(), input().split()
turns = [at for at in range(1, n) if a[at] in (b[0], b[-1])]
good = any(a[at:] + a[:at] in (b, b[::-1]) for at in turns)
print("good puzzle" if good else "bad puzzle")
