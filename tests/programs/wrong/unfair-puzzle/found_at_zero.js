// wrong-answer at size 1: takes index 0 for "not found".
const [[n], a, b] = require("fs").readFileSync(0, "utf8").trim().split("\n").map((line) => line.split(" ").map(Number));
const start = b.indexOf(a[0]);
const fits = (step) => a.every((value, i) => value === b[(start + step * i + n) % n]);
console.log(start && (fits(1) || fits(-1)) ? "good puzzle" : "bad puzzle");
