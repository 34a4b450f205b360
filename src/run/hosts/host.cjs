// The warm host for JavaScript: `host.cjs shared|context PROGRAM [ARGUMENT...]`.
//
// Each case gets a new module scope, `process` and `console`, over the real descriptors, and ends
// when the event loop runs dry. A `context` case gets its own copy of the built-in objects too.
"use strict";

const { Console } = require("console");
const { EventEmitter } = require("events");
const fs = require("fs");
const path = require("path");
const { Readable, Writable } = require("stream");
const vm = require("vm");

const host = process;
const [requests, replies] = String(host.env.BANRYE_HOST).split(" ").map(Number);
const isShared = host.argv[2] === "shared";
const program = path.resolve(host.argv[3]);
/** The arguments that the judge passes. */
const usual = host.argv.slice(4);
const text = fs.readFileSync(program, "utf8").replace(/^#!/, "//");
const script = new vm.Script(
  `(function (exports, require, module, __filename, __dirname) {${text}\n})`,
  { filename: program },
);
const hostGlobals = new Set(Object.keys(globalThis));
const { setTimeout, setInterval, setImmediate, clearTimeout, clearImmediate } = globalThis;
const buffer = Buffer.alloc(1 << 16);
/** Thrown to unwind a program that called `process.exit`. */
const EXIT = Symbol("exit");

/** One run of the program. */
class Case {
  /** @param {string[]} args */
  constructor(args) {
    /** @type {{status: number, printed: number} | undefined} */
    this.exited = undefined;
    /** @type {(() => void)[]} What stops each source of further events. */
    this.cancellers = [];
    /** @type {EventEmitter & Record<string, any>} */
    this.process = Object.create(host, {
      argv: { value: [host.argv[0], program, ...(args.length ? args : usual)], writable: true },
      exitCode: { value: undefined, writable: true },
      exit: { value: (/** @type {number=} */ status) => this.exit(status), writable: true },
      stdin: lazy(() => this.openInput()),
      stdout: lazy(() => openOutput(1)),
      stderr: lazy(() => openOutput(2)),
      _events: { value: Object.create(null), writable: true },
      _eventsCount: { value: 0, writable: true },
    });
  }

  start() {
    const globals = { process: this.process, console: openConsole(this.process), ...this.timers() };
    const module = { exports: {} };
    const load = (/** @type {string} */ name) =>
      /^(node:)?process$/.test(name) ? this.process : require(name);
    let body;
    if (isShared) {
      Object.assign(globalThis, globals);
      body = script.runInThisContext();
    } else {
      const context = vm.createContext({ ...borrowedGlobals(), ...globals });
      context.global = vm.runInContext("globalThis", context);
      body = script.runInContext(context);
    }
    const scope = [Object.assign(load, { main: module }), module, program, path.dirname(program)];
    body.call(module.exports, module.exports, ...scope);
  }

  timers() {
    /** @type {(set: Function, clear: Function) => Function} */
    const tracked =
      (set, clear) =>
      (/** @type {unknown[]} */ ...args) => {
        const timer = set(...args);
        this.cancellers.push(() => clear(timer));
        return timer;
      };
    return {
      setTimeout: tracked(setTimeout, clearTimeout),
      setInterval: tracked(setInterval, clearTimeout),
      setImmediate: tracked(setImmediate, clearImmediate),
    };
  }

  openInput() {
    const input = new Readable({
      read: () =>
        setImmediate(() => {
          const length = input.destroyed ? 0 : fs.readSync(0, buffer);
          input.push(length ? Buffer.from(buffer.subarray(0, length)) : null);
        }),
    });
    this.cancellers.push(() => input.destroy());
    return Object.assign(input, { fd: 0 });
  }

  /**
   * @param {number=} status
   * @returns {never}
   */
  exit(status) {
    this.end(status);
    throw EXIT;
  }

  /** @param {number=} status */
  end(status) {
    if (this.exited) return;
    this.process.exitCode = status ?? this.process.exitCode;
    const handlers = this.process.listeners("exit");
    this.process.removeAllListeners("exit");
    for (const handler of handlers) handler(this.process.exitCode ?? 0);
    this.exited ??= { status: this.process.exitCode & 0xff, printed: fs.fstatSync(1).size };
    for (const cancel of this.cancellers) cancel();
  }

  /** @param {unknown} error */
  crash(error) {
    if (error === EXIT || this.exited || this.process.emit("uncaughtException", error)) return;
    fs.writeSync(2, `${Object(error).stack ?? String(error)}\n`);
    this.end(1);
  }

  /** Clears the case away, and gives its exit code. */
  finish() {
    if (this.exited) {
      // Anything printed later, by a `finally` block say, would never have been.
      fs.ftruncateSync(1, this.exited.printed);
    }
    this.end();
    for (const name of Object.keys(globalThis)) {
      if (!hostGlobals.has(name)) Reflect.deleteProperty(globalThis, name);
    }
    return this.exited?.status ?? 0;
  }
}

/**
 * @param {() => unknown} make
 * @returns {PropertyDescriptor}
 */
function lazy(make) {
  /** @type {unknown} */
  let value;
  return { get: () => (value ??= make()) };
}

/** @param {number} fd */
function openOutput(fd) {
  const output = new Writable({
    write(chunk, _encoding, done) {
      fs.writeFileSync(fd, chunk);
      done();
    },
  });
  return Object.assign(output, { fd });
}

/** @param {Record<string, any>} streams */
function openConsole(streams) {
  return new Console({ stdout: streams.stdout, stderr: streams.stderr, ignoreErrors: false });
}

/** What Node.js adds to the globals that every context has. */
function borrowedGlobals() {
  const timers = { clearTimeout, clearImmediate, clearInterval, queueMicrotask };
  return { ...timers, Buffer, TextDecoder, TextEncoder, performance, structuredClone };
}

/** @type {Case | undefined} */
let current;

/** Replies with the last case's exit code, and starts the next. */
function advance() {
  if (current && !current.exited) current.process.emit("beforeExit", 0);
  buffer.writeInt32BE(current?.finish() ?? 0);
  fs.writeSync(replies, buffer, 0, 4);
  let length = 0;
  do {
    const more = fs.readSync(requests, buffer, length, buffer.length - length, null);
    if (more === 0) host.exit(0);
    length += more;
  } while (length < 4 + buffer.readInt32BE());
  const next = new Case(buffer.toString("utf8", 4, length).split("\0").slice(0, -1));
  current = next;
  setImmediate(() => next.start());
}

host.on("uncaughtException", (error) => {
  if (!current) host.exit(1);
  current?.crash(error);
  // Keeps the loop turning, so that it runs dry once more.
  setImmediate(() => {});
});
host.on("unhandledRejection", (error) => current?.crash(error));
host.on("beforeExit", advance);
