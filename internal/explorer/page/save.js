// Copying and saving what the page shows.

import { element, input, make, select } from "./dom.js";
import { Pen } from "./pen.js";
import { pictures, sceneOf } from "./pictures.js";

/**
 * @param {string} name
 * @param {Blob | null} content
 */
function download(name, content) {
  if (!content) return;
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Draws the counter and the blocks, and the other pictures if they are unfolded, at one size on any screen.
 * @param {State} state
 */
function poster(state) {
  const [scene, { comparison }] = [sceneOf(state), state.comparison];
  const [width, margin, pixels] = [1100, 30, 2];
  /** @type {[Picture, number, number, number, number][]} */
  const parts = [[pictures.stage, margin, 125, width - 2 * margin, 160]];
  const unfolded = element("pictures").hasAttribute("open");
  if (unfolded) parts.push([pictures.phase, margin, 330, 280, 260], [pictures.positions, 330, 330, 360, 260], [pictures.wedge, 710, 330, 360, 260]);

  const canvas = make("canvas", {});
  const pen = new Pen(canvas, width, unfolded ? 610 : 325, pixels);
  const { counter, counterName, zoom, time } = scene.frame;
  pen.box([0, 0, pen.width, pen.height], "paper");
  pen.text(counter, [margin, 48], { colour: "text", align: 0, font: `bold ${Math.min(48, 1400 / counter.length)}px` });
  pen.text(`${counterName} at ${scene.experiment.summary}`, [margin, 90], { align: 0, font: "16px" });
  if (comparison) {
    const { arithmetic, rounded, verdict, certified } = comparison;
    pen.text(`${arithmetic} counts ${rounded}: ${verdict}. The certified count is ${certified}.`, [margin, 114], { colour: "text", align: 0, font: "16px" });
  }
  pen.text(zoom, [margin, 298], { align: 0, font: "14px" });
  pen.text(time, [width - margin, 298], { align: 1, font: "14px" });
  for (const [picture, x, y, across, down] of parts) {
    const part = make("canvas", {});
    picture.draw(new Pen(part, across, down, pixels), scene);
    canvas.getContext("2d")?.drawImage(part, x, y, across, down);
  }
  return canvas;
}

/**
 * Where the browser keeps the clipboard to itself, the text is left selected for the user to copy.
 * @param {string} id
 */
async function copy(id) {
  const text = input(id).value;
  try {
    await navigator.clipboard.writeText(text);
    return { text, word: "Copied" };
  } catch {
    input(id).select();
    return { text, word: "Selected" };
  }
}

/**
 * @param {import("./explorer.js").Explorer} explorer
 * @param {Act} act
 */
export function watchSaving(explorer, act) {
  const { state } = explorer;
  select("figure").onchange = () => act(() => {});
  /** @type {Record<string, import("./queue.js").Action>} */
  const buttons = {
    "copy-command": async () => void (state.copied = await copy("command")),
    "copy-link": async () => void (state.copied = await copy("link")),
    "save-picture": () => poster(state).toBlob((png) => download("blocks.png", png)),
    "save-rows": async () => download("blocks.csv", new Blob([await explorer.rowsAsCSV()], { type: "text/csv" })),
  };
  for (const [id, action] of Object.entries(buttons)) {
    element(id).onclick = () => {
      act(() => explorer.pause()); // which draws an exact moment
      act(action);
    };
  }
}
