(async () => {
  const rows = [];
  for await (const line of require("readline").createInterface(process.stdin)) rows.push(line.split(" ").map(Number));
  const [[n], a, b] = rows;
  const fits = (i, at, step) => i === n || (a[i] === b[at] && fits(i + 1, (at + step + n) % n, step));
  const start = b.indexOf(a[0]);
  console.log("%s puzzle", fits(0, start, 1) || fits(0, start, -1) ? "good" : "bad");
})();
