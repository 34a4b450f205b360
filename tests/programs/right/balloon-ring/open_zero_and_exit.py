# Closes descriptors 0 and 1 with the files that it opens on them, and never flushes.
n, *moves = map(int, open(0).read().split())
out = open(1, "w")
ring, at = list(enumerate(moves, 1)), 0
while True:
    number, move = ring.pop(at)
    out.write(f"{number}  \r\n")
    if not ring:
        exit()
    at = (at + move - (move > 0)) % len(ring)
