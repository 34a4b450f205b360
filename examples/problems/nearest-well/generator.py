"""About sixty plots, a few of them with wells."""

import random
import sys

random.seed(int(sys.argv[1]))
heights = [random.randint(1, 1000) for _ in range(random.randint(50, 60))] + [0] * 5
random.shuffle(heights)
print(len(heights))
print(*heights)
