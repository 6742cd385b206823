// Copying and saving what the page shows.

import { element, input, make, select } from "./dom.js";
import { Pen } from "./pen.js";
import { pictures } from "./pictures.js";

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
 * @param {Scene} scene
 */
function poster(scene) {
  const [width, margin, pixels] = [1100, 30, 2];
  /** @type {[Picture, number, number, number, number][]} */
  const parts = [[pictures.stage, margin, 110, width - 2 * margin, 170]];
  const unfolded = element("pictures").hasAttribute("open");
  if (unfolded) parts.push([pictures.phase, margin, 330, 280, 260], [pictures.positions, 330, 330, 360, 260], [pictures.wedge, 710, 330, 360, 260]);

  const canvas = make("canvas", {});
  const pen = new Pen(canvas, width, unfolded ? 610 : 325, pixels);
  const { counter, counterName, zoom, time } = scene.frame;
  pen.box([0, 0, pen.width, pen.height], "paper");
  pen.text(counter, [margin, 48], { colour: "text", align: 0, font: `bold ${Math.min(48, 1400 / counter.length)}px` });
  pen.text(`${counterName} at ${scene.experiment.summary}`, [margin, 90], { align: 0, font: "16px" });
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
  const button = element(`copy-${id}`);
  try {
    await navigator.clipboard.writeText(input(id).value);
    button.textContent = "Copied";
  } catch {
    input(id).select();
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

/**
 * @param {() => Scene} scene
 * @param {() => Promise<void>} pause settles on an exact moment
 */
export function watchSaving(scene, pause) {
  select("figure").onchange = () => (input("command").value = select("figure").value);
  element("copy-command").onclick = () => copy("command");
  element("copy-link").onclick = () => pause().then(() => copy("link"));
  element("save-picture").onclick = () => pause().then(() => poster(scene()).toBlob((png) => download("blocks.png", png)));
  element("save-rows").onclick = () => pause().then(() => download("blocks.csv", new Blob([scene().frame.csv ?? ""], { type: "text/csv" })));
}
