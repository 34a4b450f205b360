"""An idiomatic solution, as a baseline."""


def main() -> None:
    input()
    first = list(map(int, input().split()))
    second = list(map(int, input().split()))
    anchor = first.index(second[0])
    forwards = first[anchor:] + first[:anchor]
    backwards = forwards[:1] + forwards[:0:-1]
    print("good puzzle" if second in (forwards, backwards) else "bad puzzle")


main()
