// Keeps the text in the composer's and the questions' boxes through a reload and a redraw.

import { $, pageData } from "../common/dom.js";
import { setAside } from "../network/outbox.js";
import { notify } from "../seat/notices.js";
import { drafts } from "../seat/seat.js";

export const COMPOSER = "composer text "; // What `nameOf` returns for the composer's box.

const boxes = () => document.querySelectorAll("#composer textarea, .question :is(input, textarea)");
let typed = drafts.get("boxes") ?? {};

// Returns the name under which a box's text is stored. Typed faces are stored under the roll's terms, so that they
// are dropped if the roll changes. Words outlast such a change, so they are stored under the box's label.
function nameOf(box) {
  const { id, dataset } = box.closest("#composer, .question");
  const detail = id === "composer" ? "" : box.name === "dice" ? (dataset.terms ?? "") : box.ariaLabel;
  return `${id} ${box.name} ${detail}`;
}

export function setBox(box, value) {
  if (box.value !== value) box.value = value;
  if (value) typed[nameOf(box)] = value;
  else delete typed[nameOf(box)];
  drafts.put("boxes", typed);
}

// Empties the boxes, and returns their texts for `refillBoxes`.
export function emptyBoxes(...given) {
  const filled = given.filter((box) => box?.value);
  const texts = Object.fromEntries(filled.map((box) => [nameOf(box), box.value]));
  for (const box of filled) setBox(box, "");
  return texts;
}

// Each text goes before anything typed in its box since.
export function refillBoxes(texts) {
  for (const [name, text] of Object.entries(texts))
    typed[name] = [text, typed[name]].filter(Boolean).join(name === COMPOSER ? "\n" : " ");
  drafts.put("boxes", typed);
  showTyped();
  restoreBoxes();
}

function showTyped() {
  for (const box of boxes()) box.value = typed[nameOf(box)] ?? "";
}

// Another tab may be typing in a question that this tab has not heard of. A question's id starts with its move's number.
const hasClosed = (id) => !$(id) && parseInt(id.slice("q-".length)) <= pageData.seq;

// Refills the boxes that were redrawn, and reports any text whose box has gone.
export function restoreBoxes() {
  for (const box of boxes()) if (!box.value && typed[nameOf(box)]) box.value = typed[nameOf(box)];
  for (const [name, text] of Object.entries(typed)) {
    const [id, kind, ...rest] = name.split(" ");
    const detail = rest.join(" ");
    const hasChanged = kind === "dice" && $(id) && detail !== ($(id).dataset.terms ?? "");
    if (!hasClosed(id) && !hasChanged) continue;
    delete typed[name];
    drafts.put("boxes", typed);
    if (!text.trim()) continue;
    if (kind === "dice") notify(`That roll has ${hasChanged ? "changed" : "closed"}, so your faces were not used: ${text}.`);
    else setAside({ label: detail, text }, "The question closed without these words.", name);
  }
}

document.addEventListener("input", ({ target }) => [...boxes()].includes(target) && setBox(target, target.value));

// The tabs of one seat share their drafts, so that no tab overwrites text that it has not shown.
drafts.onChange((name, value) => {
  if (name !== "boxes") return;
  typed = value ?? {};
  showTyped();
});
