"""About thirty pairs."""

import random
import sys

random.seed(int(sys.argv[1]))
for _ in range(random.randint(30, 36)):
    print(random.randint(1, 99999), random.randint(0, 99999))
print(0, 0)
