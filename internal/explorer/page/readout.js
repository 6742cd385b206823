// The page's text: the counter, the sentences and the tables.

import { element, enable, find, input, make, mention, select, write } from "./dom.js";

/**
 * @param {string} id
 * @param {{cells: (Node | string)[], now: boolean}[]} rows
 */
function fillTable(id, rows) {
  const made = rows.map(({ cells, now }) => make("tr", { className: now ? "now" : "" }, ...cells.map((cell) => make("td", {}, cell))));
  find(`#${id} tbody`, HTMLElement).replaceChildren(...made);
}

/** @param {Experiment} experiment */
function showExperiment(experiment) {
  document.title = `Colliding blocks: ${experiment.summary}`;
  const count = find(".count", HTMLElement);
  const digits = experiment.widest.length;
  count.dataset.widest = experiment.widest;
  count.style.setProperty("--size", `clamp(1.15rem, ${115 / digits}vw, ${Math.max(1.25, Math.min(3.5, 62 / digits))}rem)`);
  input("scrub").max = String(experiment.seconds);
  for (const [name, text] of Object.entries(experiment.captions)) write(`${name}-caption`, text);
  element("why").replaceChildren(...experiment.why.map(([claim, reason]) => make("li", {}, make("b", {}, claim), ` ${reason}`)));
  fillTable("ladder", experiment.ladder.map(({ ratio, label, digits, now }) => ({
    cells: [ratio ? make("a", { href: `#ratio=${ratio}&collision=last` }, label) : label, digits],
    now,
  })));
  const chosen = select("figure").selectedOptions[0]?.text;
  select("figure").replaceChildren(...experiment.commands.map(({ name, text }) => new Option(name, text, false, name === chosen)));
  element("outcome").replaceChildren();
}

/**
 * The outcome is kept back until the last collision, unless there will be none.
 * @param {State} state
 */
function showOutcome({ experiment: { outcome, pi, endless }, frame }) {
  const target = element("outcome");
  if (!frame.finished && !endless) target.replaceChildren();
  else if (!target.hasChildNodes()) target.append(outcome, ...(pi ? [make("mark", {}, pi[0]), pi[1]] : []));
}

/** @param {State} state */
function showFrame(state) {
  const { frame } = state;
  write("counter", frame.counter);
  write("counter-name", frame.counterName);
  write("brief", frame.brief);
  write("pace", frame.pace);
  write("zoom", frame.zoom);
  write("time", frame.time);
  enable("back", Boolean(frame.previous));
  enable("forward", Boolean(frame.next));
  document.body.classList.toggle("inexact", !frame.rows);
  document.body.classList.toggle("finished", frame.finished);
  const scrub = input("scrub");
  if (!scrub.matches(":active")) scrub.value = String(frame.mark.at);
  input("link").value = `${location.href.split("#")[0]}#${frame.link}`;
  write("save-rows", `Save ${frame.saved} as CSV`);
  showOutcome(state);
  if (!frame.rows) return;
  scrub.setAttribute("aria-valuetext", `${frame.counter} ${frame.counterName}, ${frame.time}`);
  fillTable("rows", frame.rows.map((cells, i) => ({ cells, now: i === frame.row })));
  write("rows-note", frame.rowsNote);
}

/** @param {State} state */
function showComparison({ comparison: { comparison, error, stopped }, settings }) {
  write("compare-error", error ? `There is no rounded count: ${error}.` : "");
  mention("recount", stopped ? `Count in ${settings.mode}` : "");
  element("comparison").hidden = !comparison;
  if (!comparison) return;
  element("comparison").classList.toggle("wrong", comparison.wrong);
  write("certified", comparison.certified);
  write("arithmetic", comparison.arithmetic);
  write("rounded-count", comparison.rounded);
  write("verdict", comparison.verdict);
}

/** @type {Show} */
export function showReadout(state, before) {
  const { experiment, frame, playing, copied } = state;
  if (experiment !== before.experiment) showExperiment(experiment);
  if (frame !== before.frame) showFrame(state);
  if (state.comparison !== before.comparison) showComparison(state);
  write("play", playing ? "Pause" : (frame.finished && state.at > 0) || state.at >= experiment.seconds ? "Replay" : "Play");
  mention("alert-text", state.notice, element("alert"));
  if (input("command").value !== select("figure").value) input("command").value = select("figure").value;
  for (const id of ["link", "command"]) write(`copy-${id}`, copied?.text === input(id).value ? copied.word : "Copy");
}
