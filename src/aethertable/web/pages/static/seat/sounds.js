// Sound and vibration, if the player has turned them on. The sounds are synthesised.

import { prefers } from "./preferences.js";

// A note is its start in seconds, its frequency and its length. `buzz` is in milliseconds.
const CUES = {
  dice: { wave: "square", buzz: [15, 40, 15], notes: [[0, 820, 0.03], [0.07, 610, 0.03], [0.12, 940, 0.03], [0.22, 540, 0.04], [0.34, 700, 0.05]] },
  event: { wave: "sawtooth", buzz: [60, 60, 200], notes: [[0.5, 147, 0.3], [0.75, 104, 0.8]] },
  question: { wave: "sine", buzz: [90, 70, 90], notes: [[0.6, 660, 0.25], [0.75, 880, 0.45]] },
};
let audio;

// A browser allows sound only after a tap.
document.addEventListener("click", () => prefers("sound") && (audio ??= new AudioContext()).resume());

export function playCue(name) {
  const { wave, buzz, notes } = CUES[name];
  if (prefers("vibration")) navigator.vibrate?.(buzz);
  if (!prefers("sound") || audio?.state !== "running") return;
  for (const [after, frequency, seconds] of notes) {
    const start = audio.currentTime + after;
    const [tone, fade] = [new OscillatorNode(audio, { type: wave, frequency }), new GainNode(audio)];
    fade.gain.setValueAtTime(0.08, start).exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}
