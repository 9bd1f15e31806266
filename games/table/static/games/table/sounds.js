// The table's sounds, made on the spot. The table loads this at the first touch, unless it is muted.

/** @type {AudioContext | undefined} */
let speaker;

/** A tone that dies away. @param {number} hertz @param {{at?: number, lasts: number, volume: number, fallsTo?: number}} how in seconds */
function strike(hertz, { at = 0, lasts, volume, fallsTo = hertz }) {
  speaker ??= new AudioContext();
  if (speaker.state !== "running") speaker.resume().catch(() => {});
  const [tone, gain, start] = [speaker.createOscillator(), speaker.createGain(), speaker.currentTime + at];
  tone.type = "triangle";
  tone.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(fallsTo, start + lasts);
  gain.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.004).exponentialRampToValueAtTime(0.0001, start + lasts);
  tone.connect(gain).connect(speaker.destination);
  tone.start(start);
  tone.stop(start + lasts);
}

export const card = () => strike(620, { lasts: 0.06, volume: 0.09, fallsTo: 180 });

export function refusal() {
  for (const at of [0, 0.09]) strike(190, { at, lasts: 0.09, volume: 0.1, fallsTo: 150 });
}

export function win() {
  for (const [step, hertz] of [523, 659, 784, 1047].entries()) strike(hertz, { at: 0.15 + 0.11 * step, lasts: 0.7, volume: 0.07 });
}
