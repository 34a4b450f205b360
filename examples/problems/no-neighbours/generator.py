"""A row of about fifty numbers."""

import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(50, 60)
print(n)
print(*(random.randint(1, 10**9) for _ in range(n)))
