"""Exits with an error unless the input is legal."""

import re
import sys

assert re.fullmatch(r"([a-z]{1,50000}\n){2}", sys.stdin.read())
