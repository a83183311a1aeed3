// The latest result and the open questions. A phone shows one question at a time, and all of it.

import { $ } from "../seat/seat.js";

const questions = () => [...$("questions").querySelectorAll(".question")];
let current; // The id of the one in sight.

function unfold(open) {
  $("fold").ariaExpanded = String(open);
}

// One that has just come for this seat goes before someone else's, and never before its own.
// But a roll that the seat has just begun goes before all, since the dice in its hand are for that.
export function showQuestion(arrived = []) {
  const all = questions();
  const held = all.find(({ id }) => id === current);
  const isBegun = arrived.includes(all[0]) && "begun" in all[0].dataset;
  const shown = held && !isBegun && (held.matches(".mine") || !arrived.length) ? held : all[0];
  current = shown?.id;
  for (const each of all) each.classList.toggle("later", each !== shown);
  $("q-more")?.classList.toggle("later", shown !== all.at(-1));
  $("next-question").hidden = all.length < 2;
  $("next-question").textContent = `${all.indexOf(shown) + 1} of ${all.length}${$("q-more") ? "+" : ""} · Next`;
  makeRoom();
}

const choicesInSight = () => $(current)?.matches(".mine, [open]") && $(current).querySelector(".choices");

// The dock grows until the choices fit under the result, or the screen is full.
function makeRoom() {
  const choices = choicesInSight();
  const needed = choices && choices.getBoundingClientRect().bottom - $("dock").getBoundingClientRect().top + $("now").scrollTop;
  $("dock").style.setProperty("--needed", `${needed ? needed + 18 : 0}px`);
}

// The choices of someone else's question arrive a moment after it is opened.
let lastSeen;
export function keepChoicesInSight() {
  const choices = choicesInSight();
  if (choices && choices !== lastSeen) choices.scrollIntoView({ block: "nearest" });
  lastSeen = choices;
}

export function bringIntoSight() {
  unfold(true);
  $("dock").classList.remove("read");
  $("now").scrollTop = 0;
  makeRoom();
  lastSeen = null;
  // What has come of a roll is newer than the roll.
  if (!choicesInSight()) $("latest").querySelector(".entry ~ .entry:last-child")?.scrollIntoView({ block: "nearest" });
  keepChoicesInSight();
}

$("fold").addEventListener("click", () => ($("fold").ariaExpanded === "true" ? unfold(false) : bringIntoSight()));
$("next-question").addEventListener("click", () => {
  const all = questions();
  current = all[(all.indexOf($(current)) + 1) % all.length].id;
  showQuestion();
  bringIntoSight();
});
$("questions").addEventListener("toggle", bringIntoSight, true);
// Whoever scrolls their sheet has read the result, and wants the room back.
for (const gesture of ["wheel", "touchmove"])
  addEventListener(gesture, ({ target }) => target.closest(".column") && $("dock").classList.add("read"), { passive: true });
addEventListener("resize", makeRoom);
showQuestion();
bringIntoSight();
