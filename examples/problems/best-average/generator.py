"""A row of about fifty numbers."""

import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(50, 60)
print(n, random.randint(1, n))
print(*(random.randint(-(10**6), 10**6) for _ in range(n)))
