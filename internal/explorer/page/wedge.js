// The two positions as one point in a wedge, which is mirrored at each bounce so that the path is straight.

import { arc, polar } from "./pen.js";
import { colourOf } from "./track.js";

/** The path's distance from the apex, as a share of the fan's radius. */
const pathHeight = 0.3;

/** @param {import("./pen.js").Pen} pen */
function layout(pen) {
  const radius = Math.min(pen.width / 2 - 20, pen.height - 60);
  /** @type {Point} */
  const apex = [pen.width / 2, (pen.height + radius) / 2];
  return { radius, apex, pathY: apex[1] - pathHeight * radius };
}

/**
 * Returns how far along the path an angle is, which grows in step with time.
 * @param {number} angle
 */
const along = (angle) => -1 / Math.tan(Math.max(1e-9, Math.min(angle, Math.PI - 1e-9)));

/**
 * @param {import("./pen.js").Pen} pen
 * @param {Side[]} sides the first is that of the real wedge, which the path has not crossed
 * @param {number} now the angle reached
 */
function drawFan(pen, sides, now) {
  const { radius, apex } = layout(pen);
  pen.fill([apex, ...arc(apex, radius, 0, now)], "sky", 0.14);
  if (sides[1].kind) {
    pen.fill([apex, ...arc(apex, radius, sides[0].angle, sides[1].angle)], "orange", 0.35);
    pen.text("θ", polar(apex, radius + 10, (sides[0].angle + sides[1].angle) / 2), { colour: "text", font: "italic 14px" });
  }
  pen.line([apex, ...arc(apex, radius, 0, Math.PI), apex], "muted", { width: 0.7 });
  for (const { angle, kind, label } of sides) {
    const stroke = { width: kind ? 1 : 0.6, alpha: angle <= now + 1e-9 ? 1 : 0.35, dashed: kind === "wall" };
    pen.line([apex, polar(apex, radius, angle)], kind ? colourOf(kind) : "muted", stroke);
    pen.text(label, polar(apex, radius + 8, angle), { align: 0.5 - 0.5 * Math.cos(angle) });
  }
}

/** @type {Picture} */
export const wedge = {
  draw(pen, { experiment: { sides }, frame: { mark } }) {
    const { radius, apex, pathY } = layout(pen);
    if (!sides) {
      pen.line([apex, ...arc(apex, radius, 0, Math.PI), apex], "line", { dashed: true });
      pen.text("no wedge for this experiment", [apex[0], pathY]);
      return;
    }
    drawFan(pen, sides, mark.angle);
    pen.lines([[[pen.width, pathY], [1, pathY]], [[8, pathY - 4], [1, pathY], [8, pathY + 4]]], "text", { width: 1.5 });
    const x = apex[0] - pathHeight * radius * along(mark.angle);
    // Far along the path the point is out of the picture, and is shown on the rim in its direction.
    const inside = Math.sin(mark.angle) >= pathHeight;
    /** @type {Point} */
    const point = inside ? [x, pathY] : polar(apex, radius, mark.angle);
    pen.line([apex, point], "text", { dashed: !inside });
    pen.dot(point, inside ? "text" : "muted");
    pen.text("half a turn, π", [apex[0], apex[1] + 14]);
  },

  pick(pen, { experiment: { sides } }, [x, y]) {
    const { apex } = layout(pen);
    const angle = Math.atan2(Math.max(0, apex[1] - y), x - apex[0]);
    const side = sides?.reduce((best, next) => (Math.abs(next.angle - angle) < Math.abs(best.angle - angle) ? next : best));
    return side && { collision: side.collision };
  },
};
