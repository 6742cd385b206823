// A click for each collision.

/** More clicks than this in one frame are heard as the same buzz. */
const mostClicks = 6;

/** @type {AudioContext | undefined} */
let audio;

/** Turns the sound on or off, and reports whether it is on. */
export function toggleSound() {
  audio?.close();
  audio = audio ? undefined : new AudioContext();
  return Boolean(audio);
}

/**
 * Sounds the collisions since the frame before, in play or in a step forward.
 * @type {Show}
 */
export function showSound({ frame: now, experiment }, { frame: before, playing, experiment: earlier }) {
  // While the browser holds the sound back, a click would never end, and never be freed.
  if (audio?.state !== "running" || !before || experiment !== earlier || before.collision === "inf" || now.collision === "inf") return;
  if (!playing && now.collision !== before.next) return;
  const clicks = Math.min(Number(BigInt(now.collision) - BigInt(before.collision)), mostClicks);
  for (let i = 0; i < clicks; i++) {
    const start = audio.currentTime + i / clicks / 60;
    const wall = (now.kind === "wall") === ((clicks - i) % 2 === 1); // the kinds alternate
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: wall ? 1300 : 1900 });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.4 / Math.sqrt(clicks), start).exponentialRampToValueAtTime(0.001, start + 0.03);
    tone.connect(volume).connect(audio.destination);
    tone.onended = () => volume.disconnect();
    tone.start(start);
    tone.stop(start + 0.03);
  }
}
