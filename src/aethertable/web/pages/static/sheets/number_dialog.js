// Typing a number in place of the one that was tapped. It needs no connection.

import { closeDialog, dialog, showDialog } from "../layout/dialog.js";
import { play } from "../network/play.js";
import { $ } from "../seat/seat.js";

// `setTo(number)` gives the move and what to call it.
export function askForNumber(label, value, settled, setTo) {
  showDialog($("setting").content.cloneNode(true));
  const [form, box] = [dialog.querySelector("form"), dialog.querySelector("input")];
  $("dialog-title").textContent = box.ariaLabel = label;
  form.querySelector(".other-ways").dataset.form = JSON.stringify(settled);
  box.value = value;
  box.select();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    closeDialog();
    if (box.valueAsNumber !== Number(value)) play(...setTo(box.valueAsNumber));
  });
}
