# Right only if nothing that it leaves in the interpreter reaches another case.
import builtins
import decimal
import math

library = math
vars(library).setdefault("order", [])
assert not hasattr(builtins, "seen") and decimal.getcontext().prec == 28
vars(builtins)["seen"] = True
decimal.getcontext().prec = 50
input()
ring, at = list(enumerate(map(int, input().split()), 1)), 0
while ring:
    number, move = ring.pop(at)
    math.order.append(number)
    at = (at + move - (move > 0)) % max(len(ring), 1)
print(*math.order)
