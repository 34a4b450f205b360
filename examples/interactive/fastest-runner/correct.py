best = 1
for runner in range(2, int(input()) + 1):
    print("?", best, runner, flush=True)
    best = int(input())
print("!", best, flush=True)
