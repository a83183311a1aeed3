// What a player has typed or tapped on this device that has not reached the table.

import { drafts, outboxStore } from "./seat.js";

// `words` are the texts typed here (for an edit, only the added lines). `taps` counts the moves with no text.
export function unsentWork() {
  const texts = outboxStore.all().map(({ form, text }) => form?.fresh ?? text);
  const boxes = Object.values(drafts.get("boxes") ?? {});
  const words = [...texts, ...boxes, ...drafts.all().map(({ fresh }) => fresh)];
  return { words: words.filter((each) => each?.trim()), taps: texts.filter((each) => !each).length };
}

// Copies the unsent work into this tab's history entry, which outlasts a reload and a cleared store.
export function saveUnsentWork() {
  const [now, before] = [unsentWork(), history.state?.leftovers ?? { words: [], taps: 0 }];
  const merged = { words: [...new Set([...before.words, ...now.words])], taps: Math.max(before.taps, now.taps) };
  history.replaceState({ leftovers: merged }, "");
  return merged;
}
