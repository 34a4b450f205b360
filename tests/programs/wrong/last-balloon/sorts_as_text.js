// wrong-answer at size 3: the default sort compares numbers as text.
function solution(a) {
  const place = new Map(a.map((value, i) => [value, i]));
  let left = a.length, right = -1, count = 0;
  for (const value of [...a].sort()) {
    const at = place.get(value);
    if (at < left || at > right) count++;
    left = Math.min(left, at);
    right = Math.max(right, at);
  }
  return count;
}
