const [n, ...moves] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map(Number);
const ring = moves.map((move, i) => [i + 1, move]);
const order = [];
for (let at = 0; ring.length; ) {
  const [[number, move]] = ring.splice(at, 1);
  order.push(number);
  at = (((at + move - (move > 0)) % ring.length) + ring.length) % ring.length;
}
console.log(order.join(" "));
