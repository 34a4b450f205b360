"""About eight short test cases."""

import random
import sys

random.seed(int(sys.argv[1]))
cases = random.randint(7, 9)
print(cases)
for _ in range(cases):
    n = random.randint(6, 9)
    print(n)
    print("".join(random.choices("()", k=n)))
