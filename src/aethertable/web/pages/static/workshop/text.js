// The draft's text. Behind the box lies a copy of each line, which carries its number and any mark of a mistake.

import { $, element } from "../common/dom.js";
import { change, draft, setText } from "./draft.js";

const [box, lines] = [$("text"), $("lines")];

export function showText() {
  const { text, edits } = draft();
  if (box.value !== text) box.value = text;
  // An edit that waits is meant for the text as it is.
  box.readOnly = edits.length > 0;
  const wanted = text.split("\n");
  while (lines.children.length > wanted.length) lines.lastChild.remove();
  wanted.forEach((words, index) => {
    const line = lines.children[index] ?? lines.appendChild(element("div"));
    if (line.textContent !== words) line.textContent = words;
  });
}

export function markMistakes(mistakes) {
  for (const line of lines.querySelectorAll(".wrong")) line.className = "";
  for (const { line } of mistakes) lines.children[line - 1]?.classList.add("wrong");
}

export function goToLine(number) {
  const start = box.value.split("\n", number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  box.setSelectionRange(start, start);
  box.focus({ preventScroll: true });
  lines.children[number - 1]?.scrollIntoView({ block: "center" });
}

box.addEventListener("input", () => change((changing) => setText(changing, box.value, true)));
