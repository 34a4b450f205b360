# A knock-out in which the runner without an opponent is forgotten, after the first round.
runners = list(range(1, int(input()) + 1))
byes = runners[len(runners) // 2 * 2 :]
while len(runners) > 1:
    winners = []
    for a, b in zip(runners[::2], runners[1::2]):
        print("?", a, b, flush=True)
        winners.append(int(input()))
    runners, byes = winners + byes, []
print("!", runners[0], flush=True)
