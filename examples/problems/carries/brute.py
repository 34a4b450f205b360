"""A digit carries if the two numbers, cut off above it, add up to a longer one."""

for line in iter(input, "0 0"):
    a, b = map(int, line.split())
    print(sum(a % 10**digits + b % 10**digits >= 10**digits for digits in range(1, 10)))
