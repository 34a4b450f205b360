import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(20, 40)
print(n)
print(*random.choices(range(1, 1001), k=n))
