// The one dialog. It has a step of the browser's history, so that Back closes it.

import { ask, root } from "../common/http.js";
import { parse } from "../common/patch.js";
import { $, here, notify } from "../seat/seat.js";

export const dialog = $("dialog");
// Replies can overtake each other, and only the last one asked for counts. What the page asks for by
// itself is counted apart, so that it never takes the place of something that was tapped.
const asked = { tapped: 0, quietly: 0 };

let shownAt = 0;

// `settled` names a form, which a reload opens again.
export function show(content, settled = null) {
  asked.quietly++;
  document.body.append($("notice"));
  dialog.replaceChildren(content);
  showHold();
  history[history.state ? "replaceState" : "pushState"]({ settled }, "");
  if (dialog.open) (dialog.querySelector("[autofocus]") ?? dialog.querySelector("button")).focus();
  else dialog.showModal();
  // On a phone the keyboard would cover the suggestions, which are the likelier choice.
  if (matchMedia("(pointer: coarse)").matches) document.activeElement.closest(".field")?.querySelector("[data-suggest]")?.focus();
  shownAt = performance.now();
}

// A dialog covers the page, so a pause or an X-card is shown in it too.
export function showHold() {
  const [hold, shown] = [$("head"), dialog].map((place) => place.querySelector(".held-up"));
  if (hold?.isEqualNode(shown)) return;
  shown?.remove();
  if (hold) dialog.prepend(hold.cloneNode(true));
}

export function forgetAsked() {
  asked.tapped++;
  asked.quietly++;
  delete document.body.dataset.loading;
}

// Someone who has moved on to typing must not have a slow form open under their hands.
document.addEventListener("input", () => dialog.open || forgetAsked());

export function close() {
  forgetAsked();
  dialog.close();
  closed();
}

function closed() {
  if (dialog.open) return;
  document.body.append($("notice"));
  if (history.state?.settled) history.replaceState({ settled: null }, "");
}

export async function fetched(name, body, quietly = false) {
  const kind = quietly ? "quietly" : "tapped";
  const turn = ++asked[kind];
  const isLatest = () => turn === asked[kind];
  if (!quietly) document.body.dataset.loading = "";
  try {
    const html = await ask(here(name), body);
    return isLatest() && parse(html);
  } catch (refusal) {
    if (isLatest() && !quietly) notify(refusal.message);
  } finally {
    if (isLatest() && !quietly) delete document.body.dataset.loading;
  }
}

export async function openDialog(name, body = {}) {
  const content = await fetched(name, { at: root, ...body });
  if (content) show(content);
}

dialog.addEventListener("cancel", forgetAsked);
dialog.addEventListener("close", closed);

// A closed dialog leaves its step behind for the next one, and Back passes over that.
addEventListener("popstate", ({ state }) => {
  if (dialog.open) close();
  else if (!state) history.back();
});

// A tap outside closes it, unless something has been entered.
// It waits for the tap to end, or that would land on whatever is behind.
let pressed;
dialog.addEventListener("pointerdown", ({ target }) => (pressed = target));
dialog.addEventListener("click", ({ target }) => {
  const isSecondTap = performance.now() - shownAt < 350;
  if (target === dialog && pressed === dialog && !isSecondTap && !dialog.querySelector("[data-touched]")) close();
});
