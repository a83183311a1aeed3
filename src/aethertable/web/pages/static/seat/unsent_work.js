// All that a seat has typed or tapped on this device, and the table does not have.

import { drafts, outboxStore } from "./seat.js";

// `words` are only what was typed here: of an edit, the lines that it adds. `taps` counts the rest.
export function unsentWork() {
  const texts = outboxStore.all().map(({ form, text }) => form?.fresh ?? text);
  const boxes = Object.values(drafts.get("boxes") ?? {});
  const words = [...texts, ...boxes, ...drafts.all().map(({ fresh }) => fresh)];
  return { words: words.filter((each) => each?.trim()), taps: texts.filter((each) => !each).length };
}

// The seat's leftovers go to this tab's step of history, which outlasts a reload.
export function saveUnsentWork() {
  const [now, before] = [unsentWork(), history.state?.leftovers ?? { words: [], taps: 0 }];
  const merged = { words: [...new Set([...before.words, ...now.words])], taps: Math.max(before.taps, now.taps) };
  history.replaceState({ leftovers: merged }, "");
  return merged;
}
