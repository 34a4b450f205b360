import re
import sys

text = sys.stdin.buffer.read().decode()
assert re.fullmatch(r"\d+\n\d+( \d+)*\n", text), "bad layout"
n, *a = map(int, text.split())
assert len(a) == n <= 40, "bad count"
assert 1 <= min(a) <= max(a) <= 1000, "bad value"
