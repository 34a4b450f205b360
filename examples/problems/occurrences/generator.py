"""A text of about eighty letters and a short pattern."""

import random
import sys

random.seed(int(sys.argv[1]))
print("".join(random.choices("ab", k=random.randint(80, 90))))
print("".join(random.choices("ab", k=random.randint(2, 8))))
