// wrong-answer at size 3: reads N snakes, not M.
const [[n], ...lines] = require("fs").readFileSync(0, "utf8").trim().split("\n").map((line) => line.split(" ").map(Number));
const jump = new Map(lines.slice(0, n + n));
const rolls = new Map([[1, 0]]);
for (const [at, count] of rolls) {
  for (let next = at + 1; next <= Math.min(at + 6, 100); next++) {
    const end = jump.get(next) ?? next;
    if (!rolls.has(end)) rolls.set(end, count + 1);
  }
}
console.log(rolls.get(100));
