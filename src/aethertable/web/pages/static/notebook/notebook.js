// The notebook: one leaf at a time, with a trail to go back along.

import { patch } from "../common/patch.js";
import { putAway } from "../dock/catch_up.js";
import { close } from "../layout/dialog.js";
import { isShown, onTab, showSheet, showTab } from "../layout/tabs.js";
import { fetching } from "../network/lazy_view.js";
import { $, drafts } from "../seat/seat.js";
import { showTimes } from "../story/story.js";

const PAGE = 40;
const box = $("finder").q;
// Each leaf is what to `ask` for, with the `count` of a list and where it was scrolled to.
let trail = drafts.get("notebook") ?? [{ ask: {} }];
let typing;
const leaf = () => trail.at(-1);

function draw(next, isNew) {
  if (next.dataset.leadsTo) return back(), showSheet(next.dataset.leadsTo);
  // From here on it is that card, whatever it comes to be called.
  if (next.dataset.is) leaf().ask = { card: next.dataset.is };
  drafts.put("notebook", trail.slice(-20));
  showTimes(next);
  if (!isNew) return patch($("leaf").firstElementChild, next);
  $("leaf").replaceChildren(next);
  $("notebook").scrollTop = leaf().top ?? 0;
  if (leaf().top === undefined) scrollToHeading(leaf().heading);
  if (document.activeElement !== box) next.querySelector("h2[tabindex]")?.focus({ preventScroll: true });
}

const leaves = fetching(() => isShown("notebook") && [`notebook?count=${leaf().count ?? PAGE}`, leaf().ask], draw);
export const refreshNotebook = leaves.refresh;

function scrollToHeading(anchor) {
  const heading = anchor && $("leaf").querySelector(`[data-anchor="${CSS.escape(anchor)}"]:not(.embedded *)`);
  if (!heading) return;
  heading.closest("details")?.setAttribute("open", "");
  heading.scrollIntoView();
}

function turnTo(ask, heading) {
  clearTimeout(typing);
  leaf().top = $("notebook").scrollTop;
  trail.push({ ask, heading });
  close();
  if (!isShown("notebook")) $("leaf").replaceChildren();
  leaves.open();
  showTab("notebook");
}

function back() {
  trail.pop();
  if (!trail.length) trail = [{ ask: {} }];
  box.value = leaf().ask.q ?? "";
  leaves.open();
}

function startFrom(ask) {
  trail = [{ ask }];
  leaves.open();
}

export const notebookButtons = {
  card: (_, card) => turnTo({ card }),
  openShown: (button, card) => (putAway(button), turnTo({ card })),
  sheet: (_, id) => showSheet(id),
  back,
  onlyKind(_, kind) {
    trail = [{ ask: { kind } }];
    leaves.refresh();
  },
  moreCards() {
    leaf().count = 2 * (leaf().count ?? PAGE);
    leaves.refresh();
  },
};

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-link]");
  if (!link) return;
  event.preventDefault();
  turnTo(link.dataset.to ? { card: link.dataset.to } : { link: link.dataset.link }, link.dataset.heading);
});

box.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => startFrom({ q: box.value }), 200);
});
$("finder").addEventListener("submit", (event) => {
  event.preventDefault();
  clearTimeout(typing);
  startFrom({ q: box.value });
  // A phone's keyboard covers the results.
  if (!matchMedia("(pointer: fine)").matches) box.blur();
});

box.value = trail[0].ask.q ?? "";
onTab(leaves.refresh);
