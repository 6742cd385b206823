// The page's canvases: drawing those in view, and picking a moment in them.

import { find, input } from "./dom.js";
import { Pen } from "./pen.js";
import { phase } from "./phase.js";
import { positions } from "./positions.js";
import { stage } from "./stage.js";
import { wedge } from "./wedge.js";

/** The pictures, by their canvases' ids. */
export const pictures = { stage, phase, positions, wedge };

const canvases = Object.entries(pictures).map(([id, picture]) => ({ canvas: find(`#${id}`, HTMLCanvasElement), picture }));

/** The CSS pixels in a pen's unit of length. */
const zoom = () => parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Picture} picture
 * @param {Scene} scene
 */
function paint(canvas, picture, scene) {
  const pen = new Pen(canvas, canvas.clientWidth / zoom(), canvas.clientHeight / zoom(), zoom() * devicePixelRatio);
  picture.draw(pen, scene);
  return pen;
}

/**
 * @param {State} state
 * @returns {Scene}
 */
export const sceneOf = ({ experiment, frame }) => ({ experiment, frame, stretch: input("stretch").checked });

/** @param {State} state */
function draw(state) {
  for (const { canvas, picture } of canvases) {
    if (!canvas.closest("details:not([open])")) paint(canvas, picture, sceneOf(state));
  }
}

/** @type {Show} */
export function showPictures(state, before) {
  if (state.experiment.id !== before.experiment?.id) input("stretch").checked = state.experiment.dense;
  if (state.frame !== before.frame) draw(state);
}

/** The CSS pixels that a finger must move sideways, before it is taken to be dragging and not scrolling. */
const dragLength = 16;

/**
 * @param {import("./explorer.js").Explorer} explorer
 * @param {Act} act
 */
export function watchPictures(explorer, act) {
  const { state } = explorer;
  const redraw = () => draw(state);
  const sizes = new ResizeObserver(redraw);
  matchMedia("(prefers-color-scheme: dark)").onchange = redraw;
  for (const id of ["pictures", "stretch"]) {
    for (const type of ["toggle", "change"]) find(`#${id}`, HTMLElement).addEventListener(type, redraw);
  }
  for (const { canvas, picture } of canvases) {
    sizes.observe(canvas);
    if (!picture.pick) continue;
    /** @param {MouseEvent} event */
    const pick = ({ offsetX, offsetY }) => act(() => {
      const picked = picture.pick?.(paint(canvas, picture, sceneOf(state)), sceneOf(state), [offsetX / zoom(), offsetY / zoom()]);
      return typeof picked === "number" ? explorer.seek(picked) : picked && explorer.go(picked);
    }, "pick");
    let [x, y] = [0, 0];
    canvas.onclick = pick;
    canvas.onpointerdown = (event) => ([x, y] = [event.screenX, event.screenY]);
    canvas.onpointermove = (event) => {
      const sideways = Math.abs(event.screenX - x) > Math.max(dragLength, 2 * Math.abs(event.screenY - y));
      if (event.buttons === 1 && (event.pointerType === "mouse" || sideways)) pick(event);
    };
  }
}
