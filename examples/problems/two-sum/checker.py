"""Called as `checker.py INPUT OUTPUT ANSWER`. Exit code 0 accepts, and 1 rejects."""

import sys
from pathlib import Path

given, output, answer = (Path(path).read_text(errors="replace").split() for path in sys.argv[1:])
n, k, *a = map(int, given)
if output == ["-1"]:
    sys.exit(0 if answer == ["-1"] else "there is such a pair")
positions = {int(token) for token in output if token.isdecimal() and len(token) < 10}
if len(output) != 2 or len(positions) != 2 or not all(1 <= at <= n for at in positions):
    sys.exit("expected two different positions")
if sum(a[at - 1] for at in positions) != k:
    sys.exit("the two elements do not add up to K")
