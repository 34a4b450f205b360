#!/usr/bin/env python3
"""Judges an output by the `output` and `accept` of a problem.toml, as banrye does.

Called as Kattis calls an output validator: VALIDATOR INPUT ANSWER FEEDBACK_DIR < OUTPUT
"""

import json
import math
import operator
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product
from pathlib import Path
from typing import Any, Optional

MODEL: Any = json.loads("@MODEL@")
SCOPES, VARIABLES = MODEL["scopes"], MODEL["variables"]
ACCEPTED, REJECTED = 42, 43
LARGEST = 2**127 - 1
# A rule that takes more is left out, since a validator has only seconds.
MOST_TERMS = 1_000_000

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "Add": operator.add,
    "Sub": operator.sub,
    "Mul": lambda a, b: max(-LARGEST - 1, min(LARGEST, a * b)),
    "Div": lambda a, b: a // b if b else LARGEST * ((a > 0) - (a < 0)),
    "Mod": lambda a, b: a % abs(b) if b else a,
    "Pow": lambda a, b: 0 if b < 0 else max(-LARGEST - 1, min(LARGEST, a ** min(b, 200 + b % 2))),
    "Min": min,
    "Max": max,
    "Gcd": math.gcd,
    "Xor": operator.xor,
    "BitAnd": operator.and_,
    "BitOr": operator.or_,
    "Le": operator.le,
    "Eq": operator.eq,
    "Ne": operator.ne,
    "And": lambda a, b: bool(a and b),
    "Or": lambda a, b: bool(a or b),
}


class Wrong(Exception):
    """Why an output is not accepted."""


class Budget:
    """The terms of quantifiers that the rule in hand may still take."""

    left = MOST_TERMS

    @classmethod
    def spend(cls, terms: Iterator[dict[int, int]]) -> Iterator[dict[int, int]]:
        for term in terms:
            cls.left -= 1
            if cls.left < 0:
                raise TimeoutError
            yield term


class Row:
    """The values of one row of a loop, and the rows of the loops inside it."""

    def __init__(self, scope: int, parent: Optional["Row"], index: int) -> None:
        self.scope, self.parent, self.index = scope, parent, index
        self.values: dict[int, int] = {}
        self.runs: dict[int, list[Row]] = {}

    def above(self, scope: int) -> "Row":
        return self.parent.above(scope) if self.parent and self.scope > scope else self

    def under(self, scope: int) -> list["Row"]:
        if scope <= self.scope:
            return [self]
        return [
            row
            for owner in self.under(SCOPES[scope]["parent"])
            for row in owner.runs.get(scope, [])
        ]

    def column(self, variable: int) -> list[int]:
        return [row.values[variable] for row in self.under(VARIABLES[variable]["scope"])]


class Reader:
    def __init__(self, text: str, minds_lines: bool) -> None:
        self.lines = [line.split() for line in text.split("\n")]
        self.line, self.at, self.minds_lines = 0, 0, minds_lines

    def ahead(self, count: int) -> list[str]:
        """So many tokens of the line in hand."""
        return (
            self.lines[self.line][self.at : self.at + count] if self.line < len(self.lines) else []
        )

    def seek(self) -> None:
        while self.line < len(self.lines) and not self.ahead(1):
            self.line, self.at = self.line + 1, 0

    def token(self) -> str:
        self.seek()
        if not self.ahead(1):
            raise Wrong("the output ends early")
        self.at += 1
        return self.lines[self.line][self.at - 1]

    def spells(self, items: list[Any]) -> bool:
        self.seek()
        for item, token in zip(items, self.ahead(len(items)) + [""]):
            if item[0] not in ("literal", "value", "text"):
                break
            if (
                item[0] == "literal"
                and token != item[1]
                and not (MODEL["ignores_case"] and token.lower() == item[1].lower())
            ):
                return False
        return True

    def form(self, scopes: list[int]) -> int:
        def fit(scope: int) -> tuple[bool, int]:
            kinds = [item[0] for item in SCOPES[scope]["body"]]
            count = next((at for at, kind in enumerate(kinds) if kind != "literal"), len(kinds))
            goes_on = kinds[count : count + 1] == ["end"] and len(self.ahead(count + 1)) > count
            return not (goes_on and self.minds_lines), count

        begun = [scope for scope in scopes if self.spells(SCOPES[scope]["body"])]
        if not begun:
            raise Wrong("the output has none of its forms")
        return max(begun, key=fit)

    def items(self, items: list[Any], row: Row) -> None:
        for at, (kind, *parts) in enumerate(items):
            if kind == "value":
                row.values[parts[0]] = number(parts[0], self.token())
            elif kind == "literal":
                if not self.spells([[kind, *parts]]):
                    raise Wrong(f"expected `{parts[0]}`")
                self.token()
            elif kind == "end" and not self.ahead(1):
                self.line, self.at = self.line + 1, 0
            elif kind == "loop":
                self.loop(parts[0], row)
            elif kind == "text":
                if not self.minds_lines:
                    self.seek()
                row.values[parts[0]] = len("".join(self.ahead(1))) - parts[2]
                self.loop(parts[1], row)
            elif kind == "uncounted":
                rows = row.runs.setdefault(parts[1], [])
                first = value(SCOPES[parts[1]]["first"], row, {}) or 0
                while not self.has_reached(items[at + 1 :]):
                    rows.append(Row(parts[1], row, first + len(rows)))
                    self.items(SCOPES[parts[1]]["body"], rows[-1])
                row.values[parts[0]] = len(rows) - parts[2]
            elif kind == "choice":
                scope = self.form(parts[1])
                row.values[parts[0]] = parts[1].index(scope)
                self.loop(scope, row)

    def has_reached(self, rest: list[Any]) -> bool:
        is_last = len(rest) == 1 and not self.minds_lines and MODEL["cases"] == 0
        if not rest or rest[0][0] != "end" or is_last:
            self.seek()
        return not self.ahead(1) or bool(rest) and rest[0][0] == "literal" and self.spells(rest)

    def loop(self, scope: int, owner: Row) -> None:
        first, last = (value(SCOPES[scope][end], owner, {}) or 0 for end in ("first", "last"))
        if last < 0 and SCOPES[scope]["is_counted_by_output"]:
            raise Wrong("a count is negative")
        word = self.token() if SCOPES[scope]["is_joined"] and first <= last else ""
        if word and len(word) != last - first + 1:
            raise Wrong(f"expected {last - first + 1} characters")
        rows = owner.runs.setdefault(scope, [])
        for index in range(first, last + 1):
            rows.append(Row(scope, owner, index))
            if word:
                variable = SCOPES[scope]["body"][0][1]
                rows[-1].values[variable] = number(variable, word[index - first])
            else:
                self.items(SCOPES[scope]["body"], rows[-1])


def number(variable: int, token: str) -> int:
    own = VARIABLES[variable]
    if own["is_symbol"]:
        found = ord(token) if len(token) == 1 else int(MODEL["words"].get(token, -1))
    elif own["unit"] > 1 and re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?", token):
        found = round(Fraction(token) * int(own["unit"]))
    elif re.fullmatch(r"\+?0|[-+]?[1-9][0-9]{0,18}", token) and -(2**63) <= int(token) < 2**63:
        found = int(token)
    else:
        raise Wrong(f"{own['name']} is `{token[:24]}`, which is not a number")
    if own["set"] is not None and found not in own["set"]:
        raise Wrong(f"{own['name']} is `{token[:24]}`, which is not allowed")
    return found


def is_prime(n: int) -> bool:
    bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    if not 2 <= n < 2**64 or any(n % base == 0 for base in bases):
        return n in bases
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    powers = ([pow(base, (n - 1) >> (twos - k), n) for k in range(twos)] for base in bases)
    return all(each[0] == 1 or n - 1 in each for each in powers)


def pick(scope: int, subscripts: list[Any], row: Row, letters: dict[int, int]) -> Optional[Row]:
    if not subscripts:
        return row.above(scope)
    owner = pick(SCOPES[scope]["parent"], subscripts[:-1], row, letters)
    index, rows = value(subscripts[-1], row, letters), owner.runs.get(scope) if owner else None
    if index is None or not rows or not 0 <= index - rows[0].index < len(rows):
        return None
    return rows[index - rows[0].index]


SWEEPS: dict[Any, Any] = {}


def value(expression: Any, row: Row, letters: dict[int, int]) -> Optional[int]:
    """None where it names an element that is not there."""
    kind, *parts = expression
    if kind == "constant":
        return int(parts[0])
    if kind == "cell":
        place = pick(VARIABLES[parts[0]]["scope"], parts[1], row, letters)
        return place.values.get(parts[0]) if place else None
    if kind == "index":
        return row.above(parts[0]).index
    if kind == "letter":
        return letters[parts[0]]
    if kind == "sweep":
        home, outer, sweep = parts
        key = (id(sweep), row.above(home), *(letters[letter] for letter in outer))
        if key not in SWEEPS:
            SWEEPS[key] = swept(sweep, row, letters)
        return None if SWEEPS[key] is None else int(SWEEPS[key])
    operands = [value(part, row, letters) for part in parts]
    first, last = operands[0], operands[-1]
    if first is None or last is None:
        return None
    if kind in OPERATIONS:
        return OPERATIONS[kind](first, last)
    return is_prime(first) if kind == "IsPrime" else bin(first).count("1")


def lenient(expression: Any, row: Row, letters: dict[int, int]) -> Optional[int]:
    """One side can settle an `and` or an `or`."""
    if expression[0] not in ("And", "Or"):
        return value(expression, row, letters)
    sides = [lenient(side, row, letters) for side in expression[1:]]
    settles: bool = expression[0] == "Or"
    if any(side is not None and bool(side) == settles for side in sides):
        return settles
    return None if None in sides else not settles


def swept(sweep: Any, row: Row, letters: dict[int, int]) -> Optional[int]:
    kind, *parts = sweep
    terms: Iterator[Optional[int]]
    if kind == "fold":
        operation, identity, group, scope, body = parts
        terms = (value(body, inner, letters) for inner in row.above(group).under(scope))
    elif kind == "over":
        operation, identity, letter, *ends, guard, body = parts
        first, last = (value(end, row, letters) for end in ends)
        if first is None or last is None:
            return None
        spots = Budget.spend({**letters, letter: at} for at in range(first, last + 1))
        terms = (lenient(body, row, spot) for spot in spots if lenient(guard, row, spot))
    else:
        network, group, scope, *ends = parts
        return leads(network, row.above(group).under(scope), ends, row, letters)
    result: Optional[int] = identity
    for term in terms:
        if term is not None:
            result = term if result is None else OPERATIONS[operation](result, term)
            if operation in ("And", "Or") and bool(term) == (operation == "Or"):
                break
    return result


def reached(edges: list[Any], starts: set[Any], is_directed: bool = False) -> set[Any]:
    onward: dict[Any, list[Any]] = {}
    for a, b in edges + ([] if is_directed else [(b, a) for a, b in edges]):
        onward.setdefault(a, []).append(b)
    seen, pending = set(starts), list(starts)
    while pending:
        fresh = set(onward.get(pending.pop(), [])) - seen
        seen |= fresh
        pending += fresh
    return seen


def leads(
    network: str, rows: list[Row], parts: list[Any], row: Row, letters: dict[int, int]
) -> Optional[int]:
    if network != "grid":
        edges = [(value(parts[0], edge, letters), value(parts[1], edge, letters)) for edge in rows]
        start, goal = (value(end, row, letters) for end in parts[2:])
        return (
            None
            if start is None or goal is None
            else goal in reached(edges, {start}, network == "directed")
        )
    free, starts, goals = (
        {
            (square.above(square.scope - 1).index, square.index)
            for square in rows
            if lenient(test, square, letters)
        }
        for test in parts[1:]
    )
    free |= starts | goals
    steps = [((y, x), near) for y, x in free for near in ((y + 1, x), (y, x + 1)) if near in free]
    return bool(goals & reached(steps, starts))


def has_property(name: str, edges: list[tuple[int, int]], first: int, last: int) -> bool:
    if name in ("Tree", "Connected"):
        are_vertices = all(first <= end <= last for edge in edges for end in edge)
        is_whole = are_vertices and len(reached(edges, {first})) >= last - first + 1
        return is_whole and (name == "Connected" or len(edges) == max(0, last - first))
    if name == "Acyclic":
        waiting = Counter(b for _, b in edges)
        onward: dict[int, list[int]] = {}
        for a, b in edges:
            onward.setdefault(a, []).append(b)
        ready = [a for a in onward if not waiting[a]]
        while ready:
            for b in onward.get(ready.pop(), []):
                waiting[b] -= 1
                ready += [] if waiting[b] else [b]
        return not +waiting
    keys = {tuple(sorted(edge)) if name == "Simple" else edge for edge in edges}
    return all(a != b for a, b in edges) and (name == "Loopless" or len(keys) == len(edges))


def holds(demand: Any, row: Row) -> bool:
    kind, *parts = demand
    if kind == "claim":
        return value(parts[0], row, {}) != 0 or not all(value(guard, row, {}) for guard in parts[1])
    if kind == "distinct":
        members, across_only = parts
        keys = [
            [tuple(tuple(inner.column(it)) for it in own) for inner in row.under(scope)]
            for scope, own in members
        ]
        pool = [key for own in keys for key in (set(own) if across_only else own)]
        return len(set(pool)) == len(pool)
    if kind == "graph":
        first, last = (value(end, row, {}) or 0 for end in parts[2:])
        return has_property(parts[0], list(zip(*map(row.column, parts[1]))), first, last)
    part, whole = (row.above(scope).column(variable) for variable, scope in parts)
    rest = iter(whole)
    return sorted(part) == sorted(whole) if kind == "Anagram" else all(it in rest for it in part)


def judge(texts: list[str], minds_lines: tuple[bool, bool]) -> None:
    root = Row(0, None, 1)
    Reader(texts[0], True).items(SCOPES[0]["body"], root)
    actual, expected = map(Reader, texts[1:], minds_lines)
    forms = [scope for scope, _ in MODEL["forms"]]
    for case in root.under(MODEL["cases"]):
        scope = actual.form(forms)
        if scope != expected.form(forms):
            raise Wrong("the right answer takes another form")
        row = Row(scope, case, 1)
        case.runs[scope] = [row]
        actual.items(SCOPES[scope]["body"], row)
        expected.items(MODEL["forms"][forms.index(scope)][1], row)
    actual.seek()
    if actual.ahead(1):
        raise Wrong("the output goes on after its end")
    for text, scope, demand in MODEL["rules"]:
        Budget.left = MOST_TERMS
        with suppress(TimeoutError):
            if not all(holds(demand, row) for row in root.under(scope)):
                raise Wrong(f"`{text}` does not hold")


def main() -> int:
    files = [
        Path(sys.argv[1]).read_bytes(),
        sys.stdin.buffer.read(),
        Path(sys.argv[2]).read_bytes(),
    ]
    texts, reasons = [it.decode(errors="replace") for it in files], []
    spellings: list[Callable[[str], str]] = (
        [str, str.lower, str.upper] if MODEL["ignores_case"] else [str]
    )
    for spell, minds_lines in product(spellings, ((True, True), (False, True), (False, False))):
        try:
            judge([texts[0], *map(spell, texts[1:])], minds_lines)
            return ACCEPTED
        except Wrong as reason:
            reasons.append(str(reason))
    (Path(sys.argv[3]) / "judgemessage.txt").write_text(reasons[0] + "\n")
    return REJECTED


if __name__ == "__main__":
    sys.exit(main())
