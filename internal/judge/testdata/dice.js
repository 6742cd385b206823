const lines = require("fs").readFileSync("/dev/stdin").toString().trim().split("\n").map((l) => l.split(" ").map(Number));
let [n, m, x, y] = lines.shift();
let [top, bottom, east, west, north, south] = Array(6).fill(0);
const out = [];
for (const d of lines.pop()) {
  const [nx, ny] = [[x, y + 1], [x, y - 1], [x - 1, y], [x + 1, y]][d - 1];
  if (lines[nx]?.[ny] === undefined) continue;
  [x, y] = [nx, ny];
  // The mirror image of the usual die, which shows the same numbers.
  if (d === 2) [east, bottom, west, top] = [top, east, bottom, west];
  if (d === 1) [west, bottom, east, top] = [top, west, bottom, east];
  if (d === 3) [north, bottom, south, top] = [top, north, bottom, south];
  if (d === 4) [south, bottom, north, top] = [top, south, bottom, north];
  if (lines[x][y]) [bottom, lines[x][y]] = [lines[x][y], 0];
  else lines[x][y] = bottom;
  out.push(top);
}
console.log(out.join("\n"));
