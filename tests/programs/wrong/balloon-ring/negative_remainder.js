// runtime-error at size 3: `%` keeps the sign, so the position goes negative.
const [n, ...moves] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const ring = moves.map((move, i) => ({ number: i + 1, move }));
for (let at = 0; ring.length; ) {
  const { number, move } = ring[at];
  console.log(number);
  ring.splice(at, 1);
  at = (at + move - (move > 0)) % ring.length;
}
