// What the user does, in the order in which it was done.

/** @typedef {() => void | Promise<void>} Action */

/** A Queue runs one action at a time, so that each finds the state as the one before left it. */
export class Queue {
  /** @type {{action: Action, kind?: string}[]} */
  #waiting = [];
  #after;
  idle = true;

  /** @param {(error?: unknown) => void} after is called when an action has ended */
  constructor(after) {
    this.#after = after;
  }

  /**
   * @param {Action} action
   * @param {string} [kind] of actions of which only the latest matters, as when a slider is dragged
   */
  add(action, kind) {
    if (kind && this.#waiting.at(-1)?.kind === kind) this.#waiting.pop();
    this.#waiting.push({ action, kind });
    if (this.idle) this.#run();
  }

  async #run() {
    for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) {
      this.idle = false;
      let failure;
      try {
        await next.action();
      } catch (error) {
        failure = error;
      }
      this.idle = this.#waiting.length === 0;
      this.#after(failure);
    }
  }
}
