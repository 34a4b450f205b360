// wrong-answer at size 10: reads only the first digit of each move.
const lines = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n");
const ring = lines[1].split(" ").map((word, i) => [i + 1, Number(word.match(/-?\d/)[0])]);
const order = [];
for (let at = 0; ring.length; ) {
  const [[number, move]] = ring.splice(at, 1);
  order.push(number);
  at = (((at + move - (move > 0)) % ring.length) + ring.length) % ring.length;
}
console.log(order.join(" "));
