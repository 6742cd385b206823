// The velocities (√M·V, √m·v), on or within their circle of constant energy.

import { arc, polar } from "./pen.js";
import { colourOf, nearest, split } from "./track.js";

/** @param {import("./pen.js").Pen} pen */
function layout(pen) {
  /** @type {Point} */
  const centre = [pen.width / 2, pen.height / 2 + 6];
  const radius = Math.min(pen.width / 2.55, pen.height / 2 - 20);
  /** @type {(x: number, y: number) => Point} */
  const place = (x, y) => [centre[0] + radius * x, centre[1] - radius * y];
  return { centre, radius, place };
}

/**
 * @param {import("./pen.js").Pen} pen
 * @param {Mark[]} track
 * @param {Mark} now the last to draw
 * @param {number} alpha
 */
function drawHops(pen, track, now, alpha) {
  const { place } = layout(pen);
  const { swept, drawn } = split(track);
  for (const stretch of swept) {
    const past = stretch.filter((mark) => mark.at <= now.at);
    if (past.length > 0 && past.length < stretch.length) past.push(now);
    const [above, below] = [1, -1].map((side) => past.map((m) => place(m.phaseX, side * Math.abs(m.phaseY))));
    pen.fill([...above, ...below.reverse()], "sky", 0.45 * alpha);
  }
  /** @type {{heavy: Point[][], light: Point[][]}} */
  const hops = { heavy: [], light: [] };
  for (const stretch of drawn) {
    stretch.slice(1).forEach((mark, i) => {
      if (!mark.hit || mark.at > now.at) return;
      hops[colourOf(mark.hit)].push([place(stretch[i].phaseX, stretch[i].phaseY), place(mark.phaseX, mark.phaseY)]);
    });
  }
  const count = track.filter((mark) => mark.hit).length;
  const width = Math.max(0.4, Math.min(50 / count, 1.6));
  pen.lines(hops.heavy, "heavy", { width, alpha });
  pen.lines(hops.light, count > 100 ? "heavy" : "light", { width, alpha, dashed: count <= 100 });
}

/**
 * Names the sector in which the run ends, and the arc of one hop if it is wide enough to see.
 * @param {import("./pen.js").Pen} pen
 * @param {Experiment} experiment
 */
function drawAngles(pen, { theta, track, sides }) {
  const { centre, radius } = layout(pen);
  const [x, y] = polar(centre, 1.12 * radius, theta / 2);
  pen.text("θ", [x + 3, y], { align: 0, colour: "text", font: "italic 14px" });
  const hops = track.filter((mark) => mark.hit && mark.phaseY > 0);
  const hop = hops[Math.floor(hops.length / 4)];
  if (!sides || !hop || theta * radius < 2 || theta > 0.5) return;
  const angle = Math.atan2(hop.phaseY, hop.phaseX);
  pen.line(arc(centre, radius, angle, angle + 2 * theta), "text", { width: 3.5 });
  pen.text("2θ", polar(centre, radius + 13, angle + theta), { colour: "text", font: "italic 14px" });
}

/** @type {Picture} */
export const phase = {
  draw(pen, { experiment, frame: { mark } }) {
    const { centre, radius, place } = layout(pen);
    pen.fill([centre, ...arc(centre, 1.12 * radius, 0, experiment.theta)], "green", 0.3);
    pen.lines([[place(-1.12, 0), place(1.12, 0)], [place(0, -1.08), place(0, 1.08)]], "line");
    pen.line([centre, place(1.12, 0)], "green", { alpha: 0.6 }); // the sector may be too thin to see
    pen.line(arc(centre, radius, 0, 2 * Math.PI), "muted");
    drawHops(pen, experiment.track, experiment.track[experiment.track.length - 1], 0.2);
    drawHops(pen, experiment.track, mark, 1);
    drawAngles(pen, experiment);
    pen.text("↑ √m·v", [centre[0] - 4, 9], { align: 0 });
    pen.text("√M·V →", [centre[0] + 1.15 * radius, centre[1] + radius], { align: 1 });
    pen.dot(place(mark.phaseX, mark.phaseY), "text");
  },

  pick(pen, { experiment: { track } }, [x, y]) {
    const { place } = layout(pen);
    /** @param {Mark} mark */
    const distance = (mark) => {
      const [markX, markY] = place(mark.phaseX, mark.phaseY);
      return Math.hypot(markX - x, mark.swept ? 0 : markY - y); // a band is picked at any height
    };
    return nearest(track, distance);
  },
};
