"""About forty numbers, some of which add up to K."""

import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(40, 48)
print(n, random.randint(1, 400))
print(*(random.randint(1, 200) for _ in range(n)))
