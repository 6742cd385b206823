// Reading the track: the marks that the engine gives along the whole of play, in order.

/**
 * Returns the stretches in which the light block is too quick to draw, and those in which it is not.
 * @param {Mark[]} track
 */
export function split(track) {
  /** @type {{swept: Mark[][], drawn: Mark[][]}} */
  const stretches = { swept: [], drawn: [] };
  /** @type {Mark[]} */
  let stretch = [];
  track.slice(1).forEach((mark, i) => {
    if (i === 0 || track[i].swept !== track[i - 1].swept) {
      stretch = [track[i]];
      stretches[track[i].swept ? "swept" : "drawn"].push(stretch);
    }
    stretch.push(mark);
  });
  return stretches;
}

/**
 * Returns the collision that is drawn nearest to a point, or a second of play where they are too many to draw.
 * @param {Mark[]} track
 * @param {(mark: Mark) => number} distance
 * @returns {Moment | number}
 */
export function nearest(track, distance) {
  const choices = track.filter((mark) => mark.collision || mark.swept);
  const { collision, at } = choices.reduce((best, mark) => (distance(mark) < distance(best) ? mark : best));
  return collision ? { collision } : at;
}

/**
 * The colour of a kind of collision, as in the figures.
 * @param {string | undefined} kind
 */
export const colourOf = (kind) => (kind === "wall" ? "light" : "heavy");
