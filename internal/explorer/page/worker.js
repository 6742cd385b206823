// The worker's script. It is sent the compiled engine, and then questions as JSON.

/** @typedef {{memory: WebAssembly.Memory, _initialize(): void, reserve(size: number): number, serve(): void}} Exports */

/** @type {Exports} */
let engine;

/** @type {(at: number, size: number) => Uint8Array<ArrayBuffer>} */
const bytes = (at, size) => new Uint8Array(engine.memory.buffer, at >>> 0, size);

const words = () => new DataView(engine.memory.buffer);

// The little of WASI that Go's runtime needs: no arguments, no files, a clock and random bits.
const [succeeded, noSuchFile] = [0, 8];

/** @type {(count: number, size: number) => number} */
function noStrings(count, size) {
  words().setUint32(count, 0);
  words().setUint32(size, 0);
  return succeeded;
}

/** @type {Record<string, Function>} */
const system = {
  args_sizes_get: noStrings,
  environ_sizes_get: noStrings,
  sched_yield: () => succeeded,
  /** @type {(clock: number, precision: bigint, result: number) => number} */
  clock_time_get(_clock, _precision, result) {
    words().setBigUint64(result >>> 0, BigInt(Math.ceil(1e6 * performance.now())) + 1n, true); // Go stops at a time of 0, which a coarse clock can give
    return succeeded;
  },
  /** @type {(at: number, size: number) => number} */
  random_get(at, size) {
    crypto.getRandomValues(bytes(at, size));
    return succeeded;
  },
  /** @type {(subscriptions: number, events: number, count: number, happened: number) => number} */
  poll_oneoff(_subscriptions, _events, _count, happened) {
    words().setUint32(happened >>> 0, 0); // the collector polls for its timers, and nothing else waits
    return succeeded;
  },
  // Only a fatal error is ever written.
  fd_write() {
    throw new Error("it may have run out of memory");
  },
};

/** @param {WebAssembly.Module} module */
function start(module) {
  const instance = new WebAssembly.Instance(module, {
    wasi_snapshot_preview1: new Proxy(system, { get: (_, name) => system[String(name)] ?? (() => noSuchFile) }),
    page: {
      /** @type {(at: number, size: number) => void} */
      reply: (at, size) => postMessage(new TextDecoder().decode(bytes(at, size))),
    },
  });
  engine = /** @type {Exports} */ (instance.exports);
  engine._initialize();
}

onmessage = ({ data }) => {
  if (typeof data !== "string") {
    start(data);
    return;
  }
  const question = new TextEncoder().encode(data);
  bytes(engine.reserve(question.length), question.length).set(question);
  engine.serve();
};
