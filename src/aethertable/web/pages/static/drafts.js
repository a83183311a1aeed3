// What has been typed and not yet sent, kept through a reload and a closed form.

import { shelf } from "./saved.js";
import { $, seat, table } from "./seat.js";

export const drafts = shelf(table, seat, "draft");

// The composer, and the boxes of questions. A question's draft goes when the question does.
const boxes = () => document.querySelectorAll("#composer textarea, .question :is(input, textarea)");
let typed = drafts.get("boxes") ?? {};

function nameOf(box) {
  const { id, dataset } = box.closest("#composer, .question");
  return `${id} ${box.name} ${dataset.terms ?? ""}`;
}

function keepBoxes() {
  for (const name of Object.keys(typed)) if (!$(name.split(" ")[0])) delete typed[name];
  drafts.put("boxes", typed);
}

export function setBox(box, value) {
  typed[nameOf(box)] = box.value = value;
  keepBoxes();
}

export function restoreBoxes() {
  for (const box of boxes()) if (!box.value && typed[nameOf(box)]) box.value = typed[nameOf(box)];
}

document.addEventListener("input", ({ target }) => {
  if (![...boxes()].includes(target)) return;
  typed[nameOf(target)] = target.value;
  keepBoxes();
});
restoreBoxes();

// The tabs of one seat share their drafts, so that none writes over another's unseen.
drafts.onChange((name, value) => {
  if (name !== "boxes") return;
  typed = value ?? {};
  for (const box of boxes()) box.value = typed[nameOf(box)] ?? "";
});
