// Both blocks' distances from the wall against time: true to scale, or magnified as in play.

import { nearest, split } from "./track.js";

/**
 * @param {import("./pen.js").Pen} pen
 * @param {Scene} scene
 */
function layout(pen, { experiment: { track, axes, seconds }, stretch }) {
  const [left, right, top, bottom] = [stretch ? 7 : 28, pen.width - 7, 24, pen.height - 36];
  /** @type {Record<"time" | "light" | "heavy", (mark: Mark) => number>} */
  const read = stretch
    ? { time: (m) => m.at, light: (m) => m.lightGap, heavy: (m) => m.heavyGap }
    : { time: (m) => m.time, light: (m) => m.light, heavy: (m) => m.heavy };
  const end = stretch ? seconds : axes.timeEnd;
  const highest = 1.05 * Math.max(...track.filter((mark) => read.time(mark) <= end).map(read.heavy));
  /** @type {(time: number, distance: number) => Point} */
  const place = (time, distance) => [left + ((right - left) * time) / end, bottom - ((bottom - top) * distance) / highest];
  return { left, right, top, bottom, read, end, highest, place };
}

/**
 * Returns a few round numbers from 0 to end.
 * @param {number} end
 */
function ticks(end) {
  const power = 10 ** Math.floor(Math.log10(end / 5));
  const step = power * ([1, 2, 5].find((factor) => end / (factor * power) < 6) ?? 10);
  return Array.from({ length: Math.floor(end / step) + 1 }, (_, i) => Number((i * step).toPrecision(3)));
}

/**
 * @param {import("./pen.js").Pen} pen
 * @param {Scene} scene
 */
function drawAxes(pen, scene) {
  const { left, right, top, bottom, end, highest, place } = layout(pen, scene);
  const { axes } = scene.experiment;
  pen.line([[left, top], [left, bottom], [right, bottom]], "muted");
  pen.text(scene.stretch ? "↑ distance, magnified as in play" : `↑ ${axes.distanceLabel}`, [left - 4, 9], { align: 0 });
  pen.text(scene.stretch ? "time, slowed as in play →" : `${axes.timeLabel} →`, [right, bottom + 27], { align: 1 });
  if (scene.stretch) return;
  for (const time of ticks(end)) pen.text(String(time), [place(time, 0)[0], bottom + 12]);
  for (const distance of ticks(highest)) pen.text(String(distance), [left - 5, place(0, distance)[1]], { align: 1 });
}

/** @type {Picture} */
export const positions = {
  draw(pen, scene) {
    const { left, right, top, bottom, read, end, place } = layout(pen, scene);
    const { track, dense } = scene.experiment;
    /** @type {(block: "light" | "heavy") => (mark: Mark) => Point} */
    const path = (block) => (mark) => place(read.time(mark), read[block](mark));
    drawAxes(pen, scene);
    const { swept, drawn } = split(track);
    pen.clip([left, top, right - left, bottom - top + 2], () => {
      for (const stretch of swept) {
        pen.fill([...stretch.map(path("heavy")), ...stretch.map((m) => place(read.time(m), 0)).reverse()], "light", 0.4);
      }
      pen.lines(drawn.map((stretch) => stretch.map(path("light"))), "light", { width: dense ? 0.7 : 1.3 });
      pen.line(track.map(path("heavy")), "heavy", { width: 2.2 });
    });
    const collapse = track.find((mark) => mark.hit === "collapse");
    if (collapse) {
      const [x] = path("heavy")(collapse);
      pen.line([[x, top + 16], [x, bottom]], "muted", { dashed: true });
      pen.text("collapse", [x - 6, top + 8], { align: 1 });
    }
    const { mark, blurred } = scene.frame;
    const beyond = read.time(mark) > end;
    if (beyond || track.some((m) => m.hit && read.time(m) > end)) {
      pen.text(`${beyond ? "this moment" : "the last collision"} is off to the right`, [left, bottom + 27], { align: 0, colour: beyond ? "text" : "muted" });
    }
    if (beyond) {
      pen.dot([right, bottom], "muted");
      return;
    }
    const [x] = path("heavy")(mark);
    pen.line([[x, top], [x, bottom]], "text", { alpha: 0.3 });
    if (!blurred) pen.dot(path("light")(mark), "light");
    pen.dot(path("heavy")(mark), "heavy");
  },

  pick(pen, scene, [x, y]) {
    const { read, place } = layout(pen, scene);
    return nearest(scene.experiment.track, (mark) => {
      const [markX, markY] = place(read.time(mark), read.light(mark));
      return Math.hypot(markX - x, mark.swept ? 0 : (markY - y) / 4); // the time counts for more
    });
  },
};
