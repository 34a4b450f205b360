"""About twenty numbers and thirty-five queries."""

import random
import sys

random.seed(int(sys.argv[1]))
n, q = random.randint(18, 24), random.randint(34, 40)
print(n, q)
print(*(random.randint(0, 10**9) for _ in range(n)))
for _ in range(q):
    if random.randrange(2):
        print(1, random.randint(1, n), random.randint(0, 10**9))
    else:
        print(2, *sorted(random.choices(range(1, n + 1), k=2)))
