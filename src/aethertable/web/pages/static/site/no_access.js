// What a device shows in place of a table that it can no longer open.

import { $, copy, pageData } from "../common/dom.js";
import { seatStore } from "../seat/seat.js";
import { saveUnsentWork } from "../seat/unsent_work.js";

const { words, taps } = saveUnsentWork();
// A table in the bin can come back, and then so does all of this.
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
