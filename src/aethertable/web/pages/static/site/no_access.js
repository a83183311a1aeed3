// The page in place of a table that this device cannot open. It offers the unsent words for copying.

import { $, copy, pageData } from "../common/dom.js";
import { seatStore } from "../seat/seat.js";
import { saveUnsentWork } from "../seat/unsent_work.js";

const { words, taps } = saveUnsentWork();
// A table in the bin can come back, so its drafts and outbox are kept.
if (pageData.cause !== "in-bin") seatStore.clear();
const box = $("leftovers").querySelector("textarea");
box.value = words.join("\n\n");
$("leftovers").hidden = !words.length;
if (taps) $("taps").textContent = `${taps > 1 ? `${taps} moves` : "One move"} from this device had not been confirmed by the table.`;

$("copy").addEventListener("click", ({ target }) => copy(box.value, target));
$("discard").addEventListener("click", () => {
  history.replaceState(null, "");
  seatStore.clear();
  [box.value, $("leftovers").hidden] = ["", true];
});
