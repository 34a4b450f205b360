"""Atheris on a wrong program beside a correct one. Prints the runs until they differ, if they do.

Every byte string decodes to a valid input. Two bytes choose how narrow its values are and how long
it may be, so that small and repeated values are as easy to reach as large ones.
"""

import contextlib
import io
import os
import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path
from types import CodeType

import atheris  # type: ignore[import-untyped]
import tomllib


class Choices:
    def __init__(self, data: bytes) -> None:
        self.data = atheris.FuzzedDataProvider(data)
        self.spread = (1, 3, 25, 1000, 10**10)[self.between(0, 4)]
        self.longest = (4, 8, 16, 64)[self.between(0, 3)]

    def between(self, least: int, most: int) -> int:
        return int(self.data.ConsumeIntInRange(least, most))

    def value(self, least: int, most: int) -> int:
        return self.between(least, min(most, least + self.spread))

    def length(self, least: int = 1) -> int:
        return self.between(least, self.longest)


Rows = list[list[int]] | list[list[str]]


def pairs(pick: Choices) -> Rows:
    n = pick.length()
    return [[n, pick.value(0, 2 * 10**9)], [pick.value(0, 10**9) for _ in range(n)]]


def routes(pick: Choices) -> Rows:
    n = pick.length(2)
    ends = [*range(2, n + 1), *(pick.between(2, n) for _ in range(2 * pick.length(0)))]
    edges = {(pick.between(1, v - 1), v): pick.value(1, 10**9) for v in ends}
    return [[n, len(edges)], *([u, v, w] for (u, v), w in edges.items())]


def occurrences(pick: Choices) -> Rows:
    return [["".join(chr(pick.value(97, 122)) for _ in range(pick.length()))] for _ in range(2)]


def range_sums(pick: Choices) -> Rows:
    n, q = pick.length(), pick.length()
    rows = [[n, q], [pick.value(0, 10**9) for _ in range(n)]]
    for _ in range(q):
        kind, first = pick.between(1, 2), pick.between(1, n)
        rows.append([kind, first, pick.value(0, 10**9) if kind == 1 else pick.between(first, n)])
    return rows


def unfair_puzzle(pick: Choices) -> Rows:
    n = pick.length()
    rings = [list(range(1, n + 1)) for _ in range(2)]
    return [[n], *([ring.pop(pick.between(0, len(ring) - 1)) for _ in range(n)] for ring in rings)]


DECODERS: dict[str, Callable[[Choices], Rows]] = {
    decoder.__name__.replace("_", "-"): decoder
    for decoder in (pairs, routes, occurrences, range_sums, unfair_puzzle)
}


def instrumented(path: Path) -> CodeType:
    code: CodeType = atheris.patch_code(compile(path.read_text(), path, "exec"), True)
    return code


def answer(program: CodeType, text: str) -> list[str]:
    sys.stdin = io.StringIO(text)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(program, {"__name__": "__main__"})
    return output.getvalue().split()


def main() -> None:
    bug = Path(sys.argv.pop(1))
    folder = bug.parent.parent
    description = folder / "problem.toml"
    oracle = tomllib.loads(description.read_text())["oracle"] if description.exists() else None
    wrong, correct = instrumented(bug), instrumented(folder / (oracle or "correct.py"))
    runs = count(1)

    def compare(data: bytes) -> None:
        run, rows = next(runs), DECODERS[folder.name](Choices(data))
        text = "".join(" ".join(map(str, row)) + "\n" for row in rows)
        if answer(wrong, text) != answer(correct, text):
            print(run, flush=True)
            os._exit(0)

    atheris.Setup([*sys.argv, "-use_value_profile=1", "-len_control=0", "-max_len=1024"], compare)
    atheris.Fuzz()


main()
