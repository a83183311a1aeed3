// The dock, with the latest result and the open questions. A phone shows one question at a time, in full.

import { $ } from "../common/dom.js";

const questions = () => [...$("questions").querySelectorAll(".question")];
let currentId; // The question in sight.

function unfold(open) {
  $("fold").ariaExpanded = String(open);
}

// A new question for this seat displaces another seat's question, but not one of this seat's own.
// A roll that this seat has just begun displaces any question, since the player has its dice in hand.
export function showQuestion(arrived = []) {
  const list = questions();
  const previous = list.find(({ id }) => id === currentId);
  const isBegun = arrived.includes(list[0]) && "begun" in list[0].dataset;
  const shown = previous && !isBegun && (previous.matches(".mine") || !arrived.length) ? previous : list[0];
  currentId = shown?.id;
  for (const each of list) each.classList.toggle("later", each !== shown);
  $("q-more")?.classList.toggle("later", shown !== list.at(-1));
  $("next-question").hidden = list.length < 2;
  $("next-question").textContent = `${list.indexOf(shown) + 1} of ${list.length}${$("q-more") ? "+" : ""} · Next`;
  fitChoices();
}

const choicesInSight = () => $(currentId)?.matches(".mine, [open]") && $(currentId).querySelector(".choices");

// The dock grows until the choices fit under the result, or the screen is full.
function fitChoices() {
  const choices = choicesInSight();
  const needed = choices && choices.getBoundingClientRect().bottom - $("dock").getBoundingClientRect().top + $("dock-body").scrollTop;
  $("dock").style.setProperty("--needed", `${needed ? needed + 18 : 0}px`);
}

// The choices of someone else's question arrive a moment after it is opened.
let lastChoices;
export function keepChoicesInSight() {
  const choices = choicesInSight();
  if (choices && choices !== lastChoices) choices.scrollIntoView({ block: "nearest" });
  lastChoices = choices;
}

export function revealDock() {
  unfold(true);
  $("dock").classList.remove("read");
  $("dock-body").scrollTop = 0;
  fitChoices();
  lastChoices = null;
  // Show a roll's consequence, which is newer than the roll.
  if (!choicesInSight()) $("latest").querySelector(".entry ~ .entry:last-child")?.scrollIntoView({ block: "nearest" });
  keepChoicesInSight();
}

$("fold").addEventListener("click", () => ($("fold").ariaExpanded === "true" ? unfold(false) : revealDock()));
$("next-question").addEventListener("click", () => {
  const list = questions();
  currentId = list[(list.indexOf($(currentId)) + 1) % list.length].id;
  showQuestion();
  revealDock();
});
$("questions").addEventListener("toggle", revealDock, true);
// A player who scrolls a column has read the result, so the dock shrinks.
for (const gesture of ["wheel", "touchmove"])
  addEventListener(gesture, ({ target }) => target.closest(".column") && $("dock").classList.add("read"), { passive: true });
addEventListener("resize", fitChoices);
showQuestion();
revealDock();
