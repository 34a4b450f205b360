"""A grid of about nine by nine, with walls everywhere but along one way."""

import random
import sys

random.seed(int(sys.argv[1]))
height, width = random.randint(8, 10), random.randint(8, 10)
rows = [random.choices(".#", [4, 1], k=width) for _ in range(height)]
(top, bottom), (start, goal) = random.sample(range(height), 2), random.sample(range(width), 2)
rows[top] = ["."] * width
for row in rows:
    row[goal] = "."
rows[top][start], rows[bottom][goal] = "S", "G"
print(height, width)
for row in rows:
    print("".join(row))
