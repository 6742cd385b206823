// The address, which follows the experiment and the moment.

/** Milliseconds between changes of the address, which browsers limit. */
const pause = 350;

/** The fragment as it was last seen. If the address has another, the user's change is yet to be followed. */
let written = location.hash;
let wanted = written;
let timer = 0;
/** @type {string | undefined} */
let firstLink;

function write() {
  timer = 0;
  if (wanted === written || location.hash !== written) return;
  history.replaceState(null, "", wanted || location.href.split("#")[0]);
  wanted = written = location.hash;
  timer = setTimeout(write, pause);
}

addEventListener("hashchange", () => (wanted = written = location.hash));

/** @type {Show} */
export function showAddress({ address, frame: { link } }) {
  firstLink ??= link;
  // A bare address stays bare until something changes, so that a page written anew opens as it was told to.
  wanted = address ?? (!written && link === firstLink ? "" : `#${link}`);
  if (!timer) write();
}
