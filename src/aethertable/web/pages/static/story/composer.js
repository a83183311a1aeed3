// The box in which a player says something, writes a note or types a command.

import { $, hasMouse, textOf } from "../common/dom.js";
import { emptyBoxes } from "../forms/box_drafts.js";
import { play } from "../network/play.js";
import { backToNow } from "./story.js";

export function sendComposed(event) {
  event.preventDefault();
  const [box, kind] = [event.target.text, event.submitter.value];
  const text = box.value;
  // A command is never posted as words, whichever button is pressed.
  const name = /^\s*(\/\p{L}|[/\\] *w(hisper)?\s)/iu.test(text) ? "say" : kind === "chat" ? kind : "note";
  const move = { move: name, text, ...(kind === "secret" && { secret: true }) };
  if (!text.trim()) return box.focus();
  play(move, { label: textOf(event.submitter), text, boxes: emptyBoxes(box) });
  backToNow();
}

export function sendOnEnter(event) {
  // Safari ends a composition before its Enter arrives, and marks that only by this key code.
  const composing = event.isComposing || event.keyCode === 229;
  const sends = event.key === "Enter" && !event.shiftKey && !composing;
  if (sends && event.target.matches("textarea") && hasMouse()) {
    event.preventDefault();
    $("composer").querySelector("button").click();
  }
}
