"""Calls a Python function as a judge would: arguments from standard input, result to output.

Whatever the program itself prints goes to standard error.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import SourceFileLoader
from types import ModuleType

NAME, RETURNS, *PARAMETERS = os.environ["BANRYE_SIGNATURE"].split()
PROGRAM = os.path.join(os.path.dirname(os.path.abspath(__file__)), "_program.py")


def read_arguments() -> list[object]:
    numbers = map(int, sys.stdin.buffer.read().split())
    return [
        next(numbers) if kind == "int" else [next(numbers) for _ in range(next(numbers))]
        for kind in PARAMETERS
    ]


def load() -> ModuleType:
    """Runs the file's top level. Its own trial calls may fail without counting against it."""
    module = sys.modules["solution"] = ModuleType("solution")
    module.__file__ = PROGRAM
    # Cached in the scratch folder, so that only the first case compiles it.
    sys.dont_write_bytecode = False
    code = SourceFileLoader("solution", PROGRAM).get_code("solution")
    sys.dont_write_bytecode = True
    try:
        exec(code or "", vars(module))
    except (Exception, SystemExit):
        if not hasattr(module, NAME):
            raise
    return module


def show(result: object) -> str:
    if RETURNS == "list" and isinstance(result, (list, tuple)):
        return " ".join(map(show, result))
    return str(int(result) if isinstance(result, float) and result.is_integer() else result)


def main() -> None:
    arguments = read_arguments()
    with open(os.dup(1), "wb") as output:
        os.dup2(2, 1)
        result = getattr(load(), NAME)(*arguments)
        if result is None:
            sys.stdout.flush()
            print(f"{NAME} returned nothing, and what it prints does not count", file=sys.stderr)
        output.write(show(result).encode() + b"\n")


main()
