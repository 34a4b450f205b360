"""About a hundred queries, with few prices."""

import random
import sys

random.seed(int(sys.argv[1]))
count = random.randint(90, 100)
offers: list[int] = []
print(count)
for _ in range(count):
    kind = random.randint(1, 3) if offers else 1
    if kind == 1:
        offers.append(random.randint(1, 5))
        print(1, offers[-1])
    elif kind == 2:
        print(2, offers.pop(random.randrange(len(offers))))
    else:
        print(3)
