import { readFileSync } from "node:fs";

const ring = readFileSync("./dev/stdin", "utf8").trim().split(/\s+/).slice(1).map((move, i) => [i + 1, +move]);
for (let at = 0; ring.length; ) {
  const [[number, move]] = ring.splice(at, 1);
  console.log(number);
  at = (((at + move - (move > 0)) % ring.length) + ring.length) % ring.length;
}
