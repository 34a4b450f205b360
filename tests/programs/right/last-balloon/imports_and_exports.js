import assert from "node:assert";
import { equal as same } from "node:assert";

const solution = (a) => {
  const survivors = new Set();
  let [left, right] = [Infinity, Infinity];
  a.forEach((value, at) => {
    survivors.add((left = Math.min(left, value)));
    survivors.add((right = Math.min(right, a[a.length - 1 - at])));
  });
  assert(survivors.size > 0);
  same(left, right);
  return survivors.size;
};

export { solution };
