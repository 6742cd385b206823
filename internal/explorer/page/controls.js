// The buttons and keys that move the moment, and the clock of play.

import { element, find, input, select } from "./dom.js";
import { toggleSound } from "./sound.js";

/** Milliseconds that a still is held, when motion is to be reduced. */
const stillLength = 700;

/** @typedef {import("./explorer.js").Explorer} Explorer */

/**
 * Returns what starts the clock, which moves play on whenever nothing else is being done.
 * @param {Explorer} explorer
 * @param {import("./queue.js").Queue} queue
 */
function clock(explorer, queue) {
  const { state } = explorer;
  let [before, animation] = [0, 0];
  const tick = () => {
    if (!state.playing) return;
    animation = requestAnimationFrame(tick);
    const [now, stills] = [performance.now(), state.speed === "stills"];
    if (!queue.idle || (stills && now - before < stillLength)) return;
    // A page that was out of sight goes on from where it was.
    const passed = stills ? stillLength : Number(state.speed) * Math.min(now - before, 250);
    before = now;
    queue.add(() => explorer.advance(passed / 1000));
  };
  return () => {
    cancelAnimationFrame(animation);
    [before, animation] = [performance.now(), requestAnimationFrame(tick)];
  };
}

/**
 * @param {Explorer} explorer
 * @param {Act} act
 * @param {import("./queue.js").Queue} queue
 */
export function watchControls(explorer, act, queue) {
  const startClock = clock(explorer, queue);
  const toggle = () => act(() => explorer.toggle().then(startClock));
  /** @param {"previous" | "next"} way */
  const step = (way) => () => act(() => explorer.step(way));
  /** @param {number} at */
  const seek = (at) => act(() => explorer.seek(at), "seek");

  element("play").onclick = toggle;
  element("back").onclick = step("previous");
  element("forward").onclick = step("next");
  element("sound").onclick = () => element("sound").setAttribute("aria-pressed", String(toggleSound()));
  element("dismiss").onclick = () => act(() => explorer.dismiss());
  element("recount").onclick = () => act(() => explorer.compare(true));
  input("scrub").oninput = () => {
    // The slider keeps fewer digits than its end has.
    const [at, end] = [input("scrub").valueAsNumber, Number(input("scrub").max)];
    seek(end - at < 1e-6 ? Infinity : at);
  };
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) select("speed").value = "stills";
  const takeSpeed = () => void (explorer.state.speed = select("speed").value);
  select("speed").onchange = () => act(takeSpeed);
  takeSpeed();

  /** @type {Record<string, () => void>} */
  const keys = { " ": toggle, "ArrowLeft": step("previous"), "ArrowRight": step("next"), "Home": () => seek(0), "End": () => seek(Infinity) };
  // A control keeps its own keys only for someone who reached it by the keyboard.
  let clicked = false;
  find("body", HTMLElement).onpointerdown = () => (clicked = true);
  document.onkeydown = (event) => {
    const { target, key } = event;
    if (key === "Tab") clicked = false;
    if (!(target instanceof HTMLElement) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || !Object.hasOwn(keys, key)) return;
    if (target.matches("input:not([type])") || (!clicked && target.matches(`select, .scroll${key === " " ? ", button, summary, [type=checkbox]" : ""}`))) return;
    event.preventDefault();
    if (clicked) target.blur();
    if (!event.repeat || queue.idle) keys[key]();
  };
}
