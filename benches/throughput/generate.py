"""A random balloon-ring input with N up to 8, as a stress loop's user would write it."""

import random

n = random.randint(1, 8)
print(n)
print(*(random.choice((-1, 1)) * random.randint(1, n) for _ in range(n)))
