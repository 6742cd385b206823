// The certified engine, which runs in a worker so that the page never waits for it.

import { element } from "./dom.js";

/** Unpacks and compiles the module that the page carries, in Ascii85 with ~ for <. */
export async function compile() {
  const text = element("module").textContent ?? "";
  const words = new DataView(new ArrayBuffer(4 * Math.ceil(text.length / 5)));
  for (let at = 0; at < text.length; at += 5) {
    let word = 0;
    for (let i = at; i < at + 5; i++) {
      const letter = i < text.length ? text.charCodeAt(i) : 117; // the last five are filled with u
      word = 85 * word + (letter === 126 ? 60 : letter) - 33;
    }
    words.setUint32((at / 5) * 4, word);
  }
  const packed = words.buffer.slice(0, Math.floor((text.length * 4) / 5));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

const script = URL.createObjectURL(new Blob([element("worker").textContent ?? ""], { type: "text/javascript" }));

/** An Engine answers questions in order. Each question is complete, so a new worker can take over from an old one. */
export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {{resolve(reply: Reply): void, onProgress?(done: number): void}[]} */
  #waiting = [];
  #module;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * @param {Question} question
   * @param {(done: number) => void} [onProgress]
   * @returns {Promise<Reply>}
   */
  ask(question, onProgress) {
    this.#worker ??= this.#start();
    this.#worker.postMessage(JSON.stringify(question));
    return new Promise((resolve) => this.#waiting.push({ resolve, onProgress }));
  }

  /**
   * Ends any work under way. A busy worker reads no messages, so it has to be replaced.
   * @param {Reply} reply what those who wait are told
   */
  stop(reply) {
    if (this.#waiting.length === 0) return;
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { resolve } of this.#waiting.splice(0)) resolve(reply);
  }

  #start() {
    const worker = new Worker(script);
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      /** @type {Reply} */
      const reply = JSON.parse(data);
      if (reply.progress === undefined) this.#waiting.shift()?.resolve(reply);
      else this.#waiting[0].onProgress?.(reply.progress);
    };
    worker.onerror = (event) => this.stop({ error: `the engine stopped: ${event.message ?? "this browser would not start it"}` });
    worker.postMessage(this.#module);
    return worker;
  }
}
