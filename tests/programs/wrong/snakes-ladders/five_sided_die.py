# wrong-answer at size 2: range(1, 6) stops at five.
_, *jumps = (tuple(map(int, line.split())) for line in open(0))
jump, squares, rolls = dict(jumps), {1}, 0
while 100 not in squares and rolls < 100:
    squares = {jump.get(at + die, at + die) for at in squares for die in range(1, 6) if at + die <= 100}
    rolls += 1
print(rolls)
