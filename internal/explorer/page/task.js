// Work that may be long: it is offered first, shows its progress, and can be stopped.

import { element, find } from "./dom.js";

/** @typedef {import("./engine.js").Engine} Engine */

/** Milliseconds of work before the page mentions it. */
const patience = 600;

/** A Task does one piece of work at a time, and reports in a box of the page. */
export class Task {
  #box;
  #later;
  /** Counts the pieces of work, so that one which was withdrawn is known. */
  #turn = 0;
  /** @type {Engine | undefined} */
  #busy;

  /**
   * @param {string} id
   * @param {(action: import("./queue.js").Action) => void} later runs the end of work that was offered
   */
  constructor(id, later) {
    this.#box = element(id);
    this.#later = later;
  }

  /** Withdraws the offer or stops the work, whose reply is then never used. */
  cancel() {
    this.#turn++;
    this.#box.hidden = true;
    this.#busy?.stop({});
    this.#busy = undefined;
  }

  /**
   * Resolves when the reply has been used, or the work has been offered.
   * @param {string} name what the work is, as in "Counting"
   * @param {Question} question
   * @param {[quick: Engine, long: Engine]} engines
   * @param {(reply: Reply, engine: Engine) => void | Promise<void>} use is told if the user stopped the work or declined it
   */
  async run(name, question, [quick, long], use) {
    this.cancel();
    const turn = this.#turn;
    /** @type {(reply: Reply, engine: Engine) => void | Promise<void>} */
    const finish = (reply, engine) => {
      if (turn !== this.#turn) return undefined;
      this.#box.hidden = true;
      return use(reply, engine);
    };
    const reply = await this.#ask(name, question, quick, patience);
    if (!reply.offer || turn !== this.#turn) return finish(reply, quick);
    /** @param {Reply} answer */
    const finishLater = (answer) => this.#later(() => finish(answer, long));
    const accept = () => this.#ask(name, { ...question, allowed: true }, long, 0).then(finishLater);
    return this.#show(`${name} would take ${reply.offer}.`, () => finishLater({ stopped: true }), accept);
  }

  /** @type {(name: string, question: Question, engine: Engine, delay: number) => Promise<Reply>} */
  #ask = async (name, question, engine, delay) => {
    const progress = find("progress", HTMLProgressElement, this.#box);
    progress.removeAttribute("value");
    const show = () => this.#show(`${name}…`, () => engine.stop({ stopped: true }));
    const timer = delay ? setTimeout(show, delay) : (show(), 0);
    const answer = engine.ask(question, (done) => (progress.value = done));
    const turn = this.#turn;
    this.#busy = engine;
    const reply = await answer;
    clearTimeout(timer);
    if (turn === this.#turn) this.#busy = undefined;
    return reply;
  };

  /**
   * @param {string} text
   * @param {() => void} decline
   * @param {() => void} [accept] makes it an offer
   */
  #show(text, decline, accept) {
    const [start, stop] = [".start", ".stop"].map((name) => find(name, HTMLButtonElement, this.#box));
    if (!accept && document.activeElement === start) stop.focus();
    find("span", HTMLElement, this.#box).textContent = text;
    find("progress", HTMLElement, this.#box).hidden = Boolean(accept);
    stop.textContent = accept ? "Not now" : "Stop";
    [start.hidden, start.onclick, stop.onclick] = [!accept, accept ?? null, decline];
    this.#box.hidden = false;
  }
}
