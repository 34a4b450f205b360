const readline = require("readline");
const reader = readline.createInterface({ input: process.stdin, output: process.stdout });
lines = typeof lines === "undefined" ? [] : lines;
setInterval(() => {}, 1000);
reader.on("line", (line) => {
  if (lines.push(line) === 2) reader.close();
}).on("close", () => {
  const ring = lines[1].split(" ").map((move, i) => [i + 1, +move]);
  for (let at = 0; ring.length; ) {
    const [[number, move]] = ring.splice(at, 1);
    process.stdout.write(`${number} `);
    at = (((at + move - (move > 0)) % ring.length) + ring.length) % ring.length;
  }
  try {
    process.exit();
  } finally {
    console.log("never printed");
  }
});
