// Short messages to the player: a notice on the screen, or a line for a screen reader.

import { $, button, element } from "../common/dom.js";

let timer;

export const clearNotice = () => $("notice").replaceChildren();

// `remedy` is an extra button, as its label and its action. A notice with a remedy stays until it is dismissed.
export function notify(message, remedy) {
  const buttons = [...(remedy ? [remedy] : []), ["Dismiss", () => {}]].map(([label, act]) => button(label, () => (clearNotice(), act())));
  // Nothing outside an open dialog can be reached.
  ($("dialog").open ? $("dialog") : document.body).append($("notice"));
  $("notice").replaceChildren(element("p", { textContent: message }), ...buttons);
  clearTimeout(timer);
  if (remedy) buttons[0].focus();
  else timer = setTimeout(clearNotice, 10_000);
}

export function announce(text) {
  const line = element("p", { textContent: text });
  $("announcer").append(line);
  setTimeout(() => line.remove(), 20_000);
}
