// The wall and the blocks.

/** The engine draws no gap wider than this. */
const widestGap = 3.5;

/** @type {Picture} */
export const stage = {
  draw(pen, { experiment, frame }) {
    const [wall, floor] = [10, pen.height - 4];
    const size = Math.min(0.78 * floor, 0.2 * pen.width);
    const [lightSide, heavySide] = [size * experiment.lightSize, size * experiment.heavySize];
    const unit = (pen.width - wall - lightSide - heavySide) / widestGap;
    const [light, heavy] = [unit * frame.mark.lightGap, unit * frame.mark.heavyGap];

    pen.fill([[0, 0.12 * floor], [wall, 0.12 * floor], [wall, floor], [pen.width, floor], [pen.width, floor + 4], [0, floor + 4]], "text", 0.45);

    /** @type {(name: string, colour: "light" | "heavy", x: number, width: number, side: number, alpha: number) => void} */
    const block = (name, colour, x, width, side, alpha) => {
      pen.box([x, floor - side, width, side], colour, alpha, 3);
      pen.text(name, [x + width / 2, floor - side / 2], { colour: alpha < 1 ? "text" : "paper", font: `italic ${10 + side / 6}px` });
    };
    /** @type {(way: number, colour: "light" | "heavy", x: number, side: number) => void} */
    const arrow = (way, colour, x, side) => {
      const [tip, y] = [x + side / 2 + 11 * way, floor - side - 10];
      if (way) pen.lines([[[tip - 22 * way, y], [tip, y]], [[tip - 6 * way, y - 4.5], [tip, y], [tip - 6 * way, y + 4.5]]], colour, { width: 1.8 });
    };
    if (frame.blurred) {
      block("m", "light", wall, heavy + lightSide, lightSide, 0.45);
    } else {
      block("m", "light", wall + light, lightSide, lightSide, 1);
      arrow(frame.lightWay, "light", wall + light, lightSide);
    }
    block("M", "heavy", wall + lightSide + heavy, heavySide, heavySide, 1);
    arrow(frame.heavyWay, "heavy", wall + lightSide + heavy, heavySide);
    const crowded = wall + lightSide + heavy + heavySide > pen.width - 110;
    pen.text(experiment.masses, [crowded ? wall + 6 : pen.width, 8], { align: crowded ? 0 : 1, font: "14px" });
  },
};
