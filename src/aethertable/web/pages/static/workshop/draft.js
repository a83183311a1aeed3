// The open draft, which lives in this device's storage so that every tab shares it. It holds its `text`, the text that
// it began from (`since`), its `undo` and `redo`, the `edits` that wait for the server, and any unfinished `typing`.

import { pageData } from "../common/dom.js";
import { randomKey } from "../common/storage.js";
import { drafts, newDraft } from "./drafts.js";

const MOST_STEPS = 100;
const MOST_UNDO_LETTERS = 300_000;
const ONE_STEP_MILLISECONDS = 2_000;

function nameInAddress() {
  const address = new URL(location);
  if (!address.searchParams.has("draft")) address.searchParams.set("draft", randomKey().slice(0, 8));
  history.replaceState(null, "", address);
  return address.searchParams.get("draft");
}

const name = pageData.table ? `table ${pageData.table}` : nameInAddress();
const listeners = [];
const tab = randomKey();

export const draft = () => drafts.get(name) ?? newDraft(name, pageData.text);
export const onDraftChange = (listener) => listeners.push(listener);

// Only the tab that changed the draft last goes on with its edits, so that two tabs never write at once.
export const isWriter = () => draft().writer === tab;

export function change(action) {
  const changed = draft();
  action(changed);
  drafts.put(name, { ...changed, at: Date.now(), writer: tab });
  for (const listener of listeners) listener();
}

drafts.onChange((changed) => changed === name && listeners.forEach((listener) => listener()));

// A step turns one text into another: it keeps `start` letters and `end` letters, and puts `middle` between them.
function stepBetween(from, to) {
  const shorter = Math.min(from.length, to.length);
  let [start, end] = [0, 0];
  while (start < shorter && from[start] === to[start]) start++;
  while (end < shorter - start && from.at(-1 - end) === to.at(-1 - end)) end++;
  return { start, end, middle: to.slice(start, to.length - end) };
}

const afterStep = (text, { start, end, middle }) => text.slice(0, start) + middle + text.slice(text.length - end);

// Keys that are pressed one after another make one step.
export function setText(changing, text, isTyped = false) {
  if (text === changing.text) return;
  const { undo } = changing;
  const goesOn = isTyped && Date.now() - undo.at(-1)?.typedAt < ONE_STEP_MILLISECONDS;
  const before = goesOn ? afterStep(changing.text, undo.pop()) : changing.text;
  undo.push({ ...stepBetween(text, before), typedAt: isTyped ? Date.now() : 0 });
  const letters = () => undo.reduce((sum, { middle }) => sum + middle.length, 0);
  while (undo.length > MOST_STEPS || (undo.length > 1 && letters() > MOST_UNDO_LETTERS)) undo.shift();
  Object.assign(changing, { text, redo: [] });
}

// `way` is "undo" or "redo". An edit that still waits is the first thing to be undone.
export function travel(changing, way) {
  if (changing.edits.length) return way === "undo" && changing.edits.pop();
  const step = changing[way].pop();
  if (!step) return;
  const text = afterStep(changing.text, step);
  changing[way === "undo" ? "redo" : "undo"].push(stepBetween(text, changing.text));
  changing.text = text;
}

// Starts again from a table's rules. What the draft had is one Undo away.
export function beginFrom(changing, text) {
  setText(changing, text);
  changing.since = text;
}
