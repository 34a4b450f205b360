"""An idiomatic solution, as a baseline."""

from itertools import accumulate


def main() -> None:
    input()
    numbers = list(map(int, input().split()))
    from_left = set(accumulate(numbers, min))
    from_right = set(accumulate(reversed(numbers), min))
    print(len(from_left | from_right))


main()
