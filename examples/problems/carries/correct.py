"""Each carry takes nine off the sum of the digits."""


def digit_sum(number: int) -> int:
    return sum(map(int, str(number)))


for line in iter(input, "0 0"):
    a, b = map(int, line.split())
    print((digit_sum(a) + digit_sum(b) - digit_sum(a + b)) // 9)
