if (Array.prototype.take) throw new Error("an earlier case left this here");
Array.prototype.take = function (at) {
  return this.splice(at, 1)[0];
};
let text = "";
const order = [];
process.on("exit", () => console.log(...order));
process.stdin.setEncoding("utf8").on("data", (chunk) => (text += chunk)).on("end", () => {
  const ring = text.trim().split(/\s+/).slice(1).map((move, i) => [i + 1, +move]);
  for (let at = 0; ring.length; ) {
    const [number, move] = ring.take(at);
    order.push(number);
    at = (((at + move - (move > 0)) % ring.length) + ring.length) % ring.length;
  }
});
