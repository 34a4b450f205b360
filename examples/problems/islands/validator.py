"""Exits with an error unless the input is legal."""

import re
import sys

height, width = map(int, input().split(" "))
assert 1 <= height <= 200
assert 1 <= width <= 200
assert re.fullmatch(f"([.#]{{{width}}}\n){{{height}}}", sys.stdin.read())
