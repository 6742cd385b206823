// The experiment that is open, and the changes from one to the next.

import { element, input, notify } from "./dom.js";
import { Engine } from "./engine.js";
import { fillForm, readForm, showError, showHeeded, unfoldChanges } from "./form.js";
import { drawPictures } from "./pictures.js";
import { Player } from "./player.js";
import { showComparison, showExperiment, showFrame } from "./readout.js";
import { Sound } from "./sound.js";
import { Task } from "./task.js";

export class Explorer {
  /** @type {Player} */
  player = new Player({
    ask: (question) => this.#frame(question),
    cancel: () => (this.#finding || this.#momentTask.shown) && this.#momentTask.cancel(),
    show: () => this.#show(),
  });
  sound = new Sound();
  /** @type {Experiment | undefined} */
  experiment;
  /** @type {Settings} */
  #settings = {};
  /** @type {Settings} */
  #opening = JSON.parse(element("opening").textContent ?? "");
  // Long work is stopped by ending its worker, which forgets the track that play needs.
  // So the next experiment, a slow one's exact frames and a rounded count each have their own engine.
  #current;
  #next;
  #finder;
  #comparing;
  /** @type {string[]} */
  #heeded = [];
  #finding = false;
  #task = new Task("task");
  #momentTask = new Task("moment-task");
  #compareTask = new Task("compare-task");
  #linkTimer = 0;
  /** @type {string | undefined} */
  #firstLink;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#current = new Engine(module);
    this.#next = new Engine(module);
    this.#finder = new Engine(module);
    this.#comparing = new Engine(module);
  }

  /** @returns {Scene} */
  get scene() {
    const [experiment, frame] = [this.experiment, this.player.frame];
    if (!experiment || !frame) throw new Error("no experiment is open");
    return { experiment, frame, stretch: input("stretch").checked };
  }

  /**
   * Opens the first experiment. One that is long work is only offered, by followLink, over a quick one.
   * @param {string} fragment
   * @returns {Promise<boolean>} whether it is the one that the fragment names
   */
  async start(fragment) {
    const { link } = await this.#next.ask({ op: "read", settings: this.#opening, link: fragment });
    const reply = link ? await this.#next.ask({ op: "open", ...link }) : {};
    if (link && reply.experiment) {
      fillForm(link.settings);
      unfoldChanges();
      this.#adopt(link.settings, reply);
      return true;
    }
    const settings = { ratio: "100" };
    const plain = await this.#next.ask({ op: "open", settings });
    if (plain.error) throw new Error(plain.error);
    fillForm(settings);
    this.#adopt(settings, plain);
    return false;
  }

  /** @param {string} fragment */
  async followLink(fragment) {
    clearTimeout(this.#linkTimer);
    this.#task.cancel();
    const read = await this.#next.ask({ op: "read", settings: this.#opening, link: fragment });
    const { error, experiment } = read.link ? await this.#open(read.link.settings, read.link.moment) : read;
    if (experiment) {
      fillForm(this.#settings);
      showHeeded(this.#heeded);
      unfoldChanges();
    } else if (error && fragment) {
      await this.followLink("");
      notify(`This link cannot be opened, so the page shows its default. The cause: ${error}.`);
    } else if (error) {
      notify(error);
    }
  }

  /** @param {Moment} [moment] */
  async followForm(moment) {
    const reply = await this.#open(readForm(), moment);
    if (reply.stopped) fillForm(this.#settings);
    showHeeded(reply.heeded ?? this.#heeded);
    if (reply.error) showError(reply);
  }

  /**
   * @param {Settings} settings
   * @param {Moment} [moment]
   */
  async #open(settings, moment) {
    const reply = await this.#task.run(this.#next, { op: "open", settings, moment }, "Opening this experiment");
    // A change of arithmetic alone keeps the moment.
    const kept = !moment && reply.experiment?.id === this.experiment?.id ? this.player.frame : undefined;
    this.#adopt(settings, reply);
    if (kept?.moment) this.player.go(kept.moment);
    else if (kept) this.player.seek(kept.mark.at);
    return reply;
  }

  /**
   * @param {Settings} settings
   * @param {Reply} reply
   */
  #adopt(settings, { experiment, frame, heeded = [] }) {
    if (!experiment || !frame) return;
    this.#current.stop();
    [this.#current, this.#next] = [this.#next, this.#current];
    [this.#settings, this.experiment, this.#heeded] = [settings, experiment, heeded];
    showHeeded(heeded);
    notify("");
    showError({});
    showExperiment(experiment);
    this.player.load(experiment, frame);
    this.#compare();
  }

  async #compare() {
    this.#compareTask.cancel();
    showComparison({});
    const settings = this.#settings;
    if (!settings.mode) return;
    const reply = await this.#compareTask.run(this.#comparing, { op: "compare", settings }, `Counting in ${settings.mode}`);
    if (settings === this.#settings) showComparison(reply);
  }

  /** @param {Partial<Question>} part */
  async #frame(part) {
    const [before, experiment] = [this.player.frame, this.experiment];
    /** @type {Question} */
    const question = { op: "play", settings: this.#settings, ...part };
    this.#finding = part.op !== "play" && Boolean(experiment?.slow);
    const engine = this.#finding ? this.#finder : this.#current;
    const reply = await (part.op === "play" ? engine.ask(question) : this.#momentTask.run(engine, question, "Finding the exact state"));
    if (experiment !== this.experiment) return undefined;
    if (reply.error || part.op === "go") showError(reply);
    if (before && reply.frame && (part.op === "play" || reply.frame.collision === before.next)) this.sound.play(before, reply.frame);
    return reply.frame;
  }

  #show() {
    const { scene } = this;
    showFrame(scene, this.player);
    drawPictures(scene);
    clearTimeout(this.#linkTimer);
    const { link } = scene.frame;
    this.#firstLink ??= link;
    // A bare address stays bare until something changes, so that a page written anew opens as it was told to.
    if (!link || (!location.hash && link === this.#firstLink)) return;
    // Browsers limit how often the address may change.
    this.#linkTimer = setTimeout(() => history.replaceState(null, "", `#${link}`), 300);
  }
}
