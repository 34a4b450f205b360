const solution = (a) => {
  console.log(a.length);
  const survivors = new Set();
  for (const row of [a, [...a].reverse()]) {
    let least = Infinity;
    for (const value of row) survivors.add((least = Math.min(least, value)));
  }
  return survivors.size;
};

console.log(solution([9, -1, -5]));
module.exports = solution;
