// The page's one state, and the actions that change it. The boxes, the counter, the pictures
// and the address are all drawn from it. An action runs only in its turn: see queue.js.

import { element } from "./dom.js";
import { Engine } from "./engine.js";
import { Task } from "./task.js";

/** What opens behind an experiment that has to be offered first. */
const plain = { ratio: "100" };

/** @type {(a: object, b: object) => boolean} */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b); // the engine sorts the names

export class Explorer {
  /** It is whole once the first link has been followed. */
  state = /** @type {State} */ ({ typed: {}, settings: {}, at: 0, playing: false, changed: "", notice: "", comparison: {} });
  /** @type {Settings} */
  #opening = JSON.parse(element("opening").textContent ?? "");
  // Work is stopped by ending its worker, which forgets the track that play needs.
  // So work that was offered, and a rounded count, each have their own engine.
  /** @type {Engine} */
  #engine;
  /** @type {Engine} */
  #spare;
  #comparing;
  #task;
  #momentTask;
  #compareTask;
  #later;

  /**
   * @param {WebAssembly.Module} module
   * @param {(action: import("./queue.js").Action) => void} later gives an action its turn
   */
  constructor(module, later) {
    this.#engine = new Engine(module);
    this.#spare = new Engine(module);
    this.#comparing = new Engine(module);
    this.#task = new Task("task", later);
    this.#momentTask = new Task("moment-task", later);
    this.#compareTask = new Task("compare-task", later);
    this.#later = later;
  }

  /**
   * Opens what is good in a link. If anything is not, the address stays as it is.
   * @param {string} fragment
   */
  async followLink(fragment) {
    const { state } = this;
    const { link, error } = await this.#engine.ask({ op: "read", settings: this.#opening, link: fragment });
    if (!link) throw new Error(error);
    Object.assign(state, { playing: false, changed: "", notice: "", address: fragment, linked: link });
    await this.#change(link.settings, link.fallback, link.moment, () => {
      const faults = [...(link.faults ?? []), ...Object.values(state.form.faults), state.asked?.error].filter(Boolean);
      if (faults.length > 0) state.notice = `Part of this link is refused: ${faults.join("; ")}. The rest is shown, and the address is left for you to mend.`;
      else state.address = undefined;
    });
    if (state.experiment) return;
    const { experiment } = await this.#engine.ask({ op: "open", settings: plain });
    const { frame } = await this.#engine.ask({ op: "go", settings: plain });
    if (!experiment || !frame) throw new Error("the engine gave no answer");
    Object.assign(state, { settings: plain, experiment, frame });
  }

  /** Gives up the link that could not be opened whole. */
  dismiss() {
    [this.state.notice, this.state.address] = ["", undefined];
  }

  /**
   * Takes what was typed or chosen in some boxes.
   * @param {Settings} edits with "" for a setting that is back at its default
   * @param {string} changed the setting beside which the result is shown
   */
  async edit(edits, changed) {
    const { state } = this;
    const typed = Object.fromEntries(Object.entries({ ...state.typed, ...edits }).filter(([, text]) => text));
    state.changed = changed;
    this.dismiss();
    await this.#change(typed, state.form.settings);
  }

  /**
   * Gives the masses in one of the three ways.
   * @param {string} name
   * @param {string} text
   */
  setMasses(name, text) {
    return this.edit({ [this.state.form.massesName]: "", [name]: text }, name);
  }

  /**
   * @param {Settings} typed
   * @param {Settings} fallback stands in for a value that is refused
   * @param {Moment} [moment] by default, the one that follows from the present one
   * @param {() => void} [opened]
   */
  async #change(typed, fallback, moment, opened) {
    const { state } = this;
    this.#task.cancel();
    this.#momentTask.cancel();
    const { form, error } = await this.#engine.ask({ op: "check", settings: typed, fallback });
    if (!form) throw new Error(error);
    [state.typed, state.form] = [typed, form];
    if (!moment && same(form.settings, state.settings)) return;
    await this.#task.run("Opening this experiment", { op: "open", settings: form.settings }, [this.#engine, this.#spare], async (reply, engine) => {
      const { experiment } = reply;
      if (!experiment) return this.#keepOpen(reply.error);
      if (engine === this.#spare) [this.#engine, this.#spare] = [this.#spare, this.#engine];
      const wanted = moment ?? this.#momentIn(experiment);
      const start = await this.#engine.ask({ op: "go", settings: form.settings });
      if (!start.frame) return this.#keepOpen(start.error);
      Object.assign(state, { settings: form.settings, experiment, frame: start.frame, at: 0, asked: undefined });
      this.compare();
      if (wanted.collision || wanted.t) await this.#move({ op: "go", moment: wanted }, moment);
      return opened?.();
    });
  }

  /**
   * A change of arithmetic keeps the moment, and any change keeps to the last collision.
   * @param {Experiment} experiment
   * @returns {Moment}
   */
  #momentIn({ id }) {
    const { experiment, frame, playing } = this.state;
    if (id === experiment.id) return frame.moment;
    return frame.finished && frame.collision !== "0" && !playing ? { collision: "last" } : {};
  }

  /**
   * Puts the boxes back to the experiment that is open.
   * @param {string} [error]
   */
  async #keepOpen(error) {
    const { state } = this;
    const settings = state.experiment ? state.settings : plain;
    const { form } = await this.#engine.ask({ op: "check", settings });
    Object.assign(state, { typed: settings, form, changed: "", address: undefined, notice: error ? `That cannot be opened: ${error}.` : "" });
  }

  /** Starts the rounded count, which nothing waits for. */
  compare(allowed = false) {
    const { state } = this;
    const { settings } = state;
    state.comparison = {};
    this.#compareTask.cancel();
    if (!settings.mode) return;
    this.#compareTask.run(`Counting in ${settings.mode}`, { op: "compare", settings, allowed }, [this.#comparing, this.#comparing], (reply) => {
      this.#later(() => void (settings === state.settings && (state.comparison = reply)));
    });
  }

  /**
   * @param {Omit<Question, "settings">} question
   * @param {Moment} [asked] the moment as the user gave it, which stays in its box with any error
   */
  async #move(question, asked) {
    const { state } = this;
    const speed = Number(state.speed) || 1;
    await this.#momentTask.run("Finding the exact state", { ...question, speed, settings: state.settings }, [this.#engine, this.#spare], ({ frame, error }) => {
      state.asked = asked && { moment: asked, error };
      if (frame) [state.frame, state.at] = [frame, frame.mark.at];
    });
  }

  /**
   * @param {Moment} moment
   * @param {boolean} [typed]
   */
  go(moment, typed) {
    this.state.playing = false;
    return this.#move({ op: "go", moment }, typed ? moment : undefined);
  }

  /** @param {number} at a second of play */
  seek(at) {
    this.state.playing = false;
    return this.#move({ op: "seek", at: Math.min(at, this.state.experiment.seconds) });
  }

  /** @param {"previous" | "next"} way */
  step(way) {
    const collision = this.state.frame[way];
    return collision ? this.go({ collision }) : this.pause();
  }

  /** Settles on an exact frame. */
  async pause() {
    if (this.state.playing) await this.seek(this.state.at);
  }

  async toggle() {
    const { state } = this;
    if (state.playing) return this.pause();
    this.#momentTask.cancel();
    const over = state.frame.finished || state.at >= state.experiment.seconds;
    [state.playing, state.asked] = [true, undefined];
    return this.advance(over ? -state.at : 0);
  }

  /** @param {number} seconds of play */
  async advance(seconds) {
    const { state } = this;
    const at = state.at + seconds;
    if (!state.playing) return;
    if (at >= state.experiment.seconds) {
      await this.seek(at);
      return;
    }
    const { frame, error } = await this.#engine.ask({ op: "play", settings: state.settings, at, speed: Number(state.speed) || 1 });
    if (frame) [state.frame, state.at] = [frame, at];
    else [state.playing, state.notice] = [false, `Play has stopped: ${error}.`];
  }

  /** Returns the collisions that the frame says would be saved. */
  async rowsAsCSV() {
    const { csv, error } = await this.#engine.ask({ op: "rows", settings: this.state.settings, moment: this.state.frame.moment });
    if (!csv) throw new Error(error);
    return csv;
  }
}
