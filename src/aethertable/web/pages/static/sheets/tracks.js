// Changes a track by a tap: a clock, a row of boxes, a bar, a gauge or a number.

import { $ } from "../common/dom.js";
import { closeDialog, dialog, showTemplate } from "../layout/dialog.js";
import { play } from "../network/play.js";
import { valueTapped } from "./marks.js";

// Pressing a key, or tapping a plain number, asks for the value.
export function setTrack(button, json, event) {
  const [move, { sets = "to", value }, label] = [JSON.parse(json), button.dataset, button.ariaLabel];
  const setTo = (to) => [{ ...move, [sets]: to }, { label: `${label} to ${to}` }];
  const tapped = valueTapped(button, event);
  if (tapped === null) return askForNumber(label, value, move, setTo);
  play(...setTo(tapped));
}

// `setTo(number)` returns the arguments for `play`.
function askForNumber(label, value, settled, setTo) {
  showTemplate("number-dialog");
  const [form, box] = [dialog.querySelector("form"), dialog.querySelector("input")];
  $("dialog-title").textContent = box.ariaLabel = label;
  form.querySelector(".more-options").dataset.form = JSON.stringify(settled);
  box.value = value;
  box.select();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    closeDialog();
    if (box.valueAsNumber !== Number(value)) play(...setTo(box.valueAsNumber));
  });
}
