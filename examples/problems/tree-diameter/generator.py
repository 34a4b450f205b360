"""A tree of about sixty vertices, named at random."""

import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(56, 64)
names = random.sample(range(1, n + 1), n)
print(n)
for child in range(1, n):
    print(names[random.randrange(child)], names[child])
