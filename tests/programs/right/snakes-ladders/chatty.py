import sys

lines = open("/dev/stdin").read().splitlines()
jump = dict(tuple(map(int, line.split())) for line in lines[1:])
squares, rolls = {1}, 0
while 100 not in squares:
    print("reached", sorted(squares), "풍선" * 2000, file=sys.stderr)
    squares = {jump.get(at + die, at + die) for at in squares for die in range(1, 7) if at + die <= 100}
    rolls += 1
sys.stdout.write(str(rolls))
sys.stdout.close()
quit(0)
