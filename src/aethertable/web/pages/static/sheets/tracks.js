// Changes a track by a tap: a clock, a row of boxes, a bar, a gauge or a number.

import { $ } from "../common/dom.js";
import { closeDialog, dialog, showTemplate } from "../layout/dialog.js";
import { play } from "../network/play.js";

// The mark that was tapped, counted from 1. On a bar or a gauge it may be a fraction.
function markAt(button, { clientX, clientY }) {
  const fromCentre = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [clientX - x - width / 2, clientY - y - height / 2, width];
  };
  const [most, svg] = [Number(button.dataset.most), button.querySelector("svg")];
  if (svg) {
    const [right, down, width] = fromCentre(svg);
    if (!svg.matches(".clock")) return (right / width + 0.5) * most;
    return Math.floor(((Math.atan2(right, -down) / (2 * Math.PI) + 1) % 1) * most) + 1;
  }
  const distances = [...button.querySelectorAll("i")].map((box) => Math.hypot(...fromCentre(box).slice(0, 2)));
  return distances.indexOf(Math.min(...distances)) + 1;
}

// Tapping the last filled mark clears it. Pressing a key, or tapping a plain number, asks for the value.
export function setTrack(button, json, event) {
  const [move, { sets = "to", value }, label] = [JSON.parse(json), button.dataset, button.ariaLabel];
  const setTo = (to) => [{ ...move, [sets]: to }, { label: `${label} to ${to}` }];
  const mark = event.detail && markAt(button, event);
  if (!mark) return askForNumber(label, value, move, setTo);
  play(...setTo(mark === Number(value) ? mark - 1 : mark));
}

// Some tracks change only by the game's moves. A tap on one presses its button for up or for down.
export function nudge(button, _, event) {
  const way = Number(markAt(button, event) > Number(button.dataset.value));
  button.closest(".track").querySelector(`[data-way="${way}"]`)?.click();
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
