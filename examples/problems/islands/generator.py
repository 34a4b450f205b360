"""A grid of about eighty cells."""

import random
import sys

random.seed(int(sys.argv[1]))
height, width = random.randint(9, 10), random.randint(9, 10)
print(height, width)
for _ in range(height):
    print("".join(random.choices(".#", k=width)))
