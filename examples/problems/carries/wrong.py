"""Takes the last carry of one pair into the next."""

carry = 0
for line in iter(input, "0 0"):
    a, b = map(int, line.split())
    carries = 0
    while a or b:
        carry = (a % 10 + b % 10 + carry) // 10
        carries += carry
        a, b = a // 10, b // 10
    print(carries)
