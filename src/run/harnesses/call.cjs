// Calls a JavaScript function as a judge would: arguments from standard input, result to output.
// Whatever the program itself prints goes to standard error.
"use strict";

const fs = require("fs");

const [name, returns, ...parameters] = String(process.env.BANRYE_SIGNATURE).split(" ");
const program = `${__dirname}/_program.cjs`;

/** @returns {(number | number[])[]} */
function readArguments() {
  const tokens = fs.readFileSync(0, "latin1").trim().split(/\s+/);
  let at = 0;
  const next = () => Number(tokens[at++]);
  return parameters.map((kind) => (kind === "int" ? next() : Array.from({ length: next() }, next)));
}

/**
 * Runs the file's top level. Its own trial calls may fail without counting against it.
 * @returns {Function}
 */
function load() {
  const own = { exports: /** @type {Record<string, Function>} */ ({}) };
  /** @type {() => Function | undefined} */
  let find = () => undefined;
  // The header shares the first line, so that line numbers stay right.
  const header = "(function (require, module, exports, __dirname, __filename, __found) {";
  const finder = `__found(() => typeof ${name} == "function" ? ${name} : exports.${name});`;
  const text = `${header}${finder}${fs.readFileSync(program, "utf8")}\n})\n//# sourceURL=${program}`;
  const run = (0, eval)(text);
  try {
    run(
      require,
      own,
      own.exports,
      __dirname,
      program,
      (/** @type {typeof find} */ f) => (find = f),
    );
  } catch (error) {
    if (!find()) throw error;
  }
  return find() ?? own.exports[name] ?? own.exports;
}

const values = readArguments();
console.log = console.info = console.debug = console.error;
process.stdout.write = process.stderr.write.bind(process.stderr);
const result = load()(...values);
if (result === undefined) {
  console.error(`${name} returned nothing, and what it prints does not count`);
}
const items = returns === "list" && Array.isArray(result) ? result : [result];
fs.writeSync(1, `${items.map(String).join(" ")}\n`);
process.exit(0);
