"""Knows the first spoiled box. Called as: interactor.py INPUT OUTPUT"""

import sys
from pathlib import Path

count, first = map(int, Path(sys.argv[1]).read_text().split())
allowed = (count - 1).bit_length()
print(count, flush=True)
for asked in range(allowed + 1):
    words = sys.stdin.readline().split()
    if len(words) != 2 or words[0] not in ("?", "!") or not words[1].isdecimal():
        sys.exit("expected `? i` or `! X`")
    box = int(words[1])
    if words[0] == "!":
        sys.exit(0 if box == first else f"the first spoiled box is {first}, not {box}")
    if not 1 <= box <= count:
        sys.exit(f"there is no box {box}")
    if asked < allowed:
        print("spoiled" if box >= first else "fine", flush=True)
sys.exit(f"more than {allowed} questions")
