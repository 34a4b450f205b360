"""Makes up the order as it goes. Called as: interactor.py INPUT OUTPUT"""

import sys
from pathlib import Path

count, *ranks = map(int, Path(sys.argv[1]).read_text().split())
unbeaten = set(range(1, count + 1))
# An order that fits every answer so far. An unbeaten runner can always be made faster.
speeds = dict(enumerate(ranks, 1))


def runner(word: str) -> int:
    if not word.isdecimal() or not 1 <= int(word) <= count:
        sys.exit(f"there is no runner {word}")
    return int(word)


print(count, flush=True)
for asked in range(count):
    words = sys.stdin.readline().split()
    if len(words) == 2 and words[0] == "!":
        others = unbeaten - {runner(words[1])}
        sys.exit(f"runner {min(others)} may be the fastest" if others else 0)
    if len(words) != 3 or words[0] != "?" or words[1] == words[2]:
        sys.exit("expected `? a b` with two runners, or `! a`")
    if asked < count - 1:
        loser, winner = sorted(map(runner, words[1:]), key=lambda it: (it in unbeaten, speeds[it]))
        speeds[winner] = max(speeds[winner], speeds[loser] + 1)
        unbeaten.discard(loser)
        print(winner, flush=True)
sys.exit(f"more than {count - 1} questions")
