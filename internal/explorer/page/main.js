// Starts the page: each gesture becomes an action, and after each action the state is drawn.

import { showAddress } from "./address.js";
import { watchControls } from "./controls.js";
import { find, mention } from "./dom.js";
import { compile } from "./engine.js";
import { Explorer } from "./explorer.js";
import { showForm, watchForm } from "./form.js";
import { showPictures, watchPictures } from "./pictures.js";
import { Queue } from "./queue.js";
import { showReadout } from "./readout.js";
import { watchSaving } from "./save.js";
import { showSound } from "./sound.js";

const page = find("main", HTMLElement);

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

async function main() {
  const queue = new Queue(show);
  const explorer = new Explorer(await compile(), (action) => queue.add(action));
  /** @type {Partial<State>} */
  let shown = {};

  /** @param {unknown} [error] */
  function show(error) {
    const { state } = explorer;
    if (error) state.notice = `That failed: ${messageOf(error)}.`;
    page.setAttribute("aria-busy", String(!queue.idle));
    for (const part of [showForm, showReadout, showPictures, showAddress, showSound]) part(state, shown);
    shown = { ...state };
  }

  /** @type {Act} */
  const act = (action, kind) => {
    takeEdits(); // what has been typed comes first, with or without Enter
    page.setAttribute("aria-busy", "true");
    queue.add(action, kind);
  };

  const opening = location.hash;
  await explorer.followLink(opening);
  mention("notice", "");
  page.hidden = false;
  const takeEdits = watchForm(explorer, act);
  watchControls(explorer, act, queue);
  watchPictures(explorer, act);
  watchSaving(explorer, act);

  /** @param {string} fragment */
  const follow = (fragment) => act(() => explorer.followLink(fragment));
  onhashchange = ({ newURL }) => follow(new URL(newURL).hash);
  if (location.hash !== opening) follow(location.hash);
  else show();
  page.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLAnchorElement)) return;
    if (target.hash === location.hash) follow(target.hash);
    if (target.closest(".examples")) scrollTo(0, 0);
  });
}

if (!document.body.classList.contains("unfit")) main().catch((error) => mention("notice", `The page cannot start: ${messageOf(error)}.`));
