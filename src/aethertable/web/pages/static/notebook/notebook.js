// The notebook. It shows one view at a time (a list, a search or a card), with a trail for Back.

import { $, hasMouse } from "../common/dom.js";
import { patch } from "../common/patch.js";
import { putAway } from "../dock/catch_up.js";
import { closeDialog } from "../layout/dialog.js";
import { isShown, onTabChange, showSheet, showTab } from "../layout/tabs.js";
import { lazyView, PAGE_SIZE } from "../network/lazy_view.js";
import { drafts } from "../seat/seat.js";
import { showTimes } from "../story/story.js";

const searchBox = $("notebook-search").q;
// A view's `ask` is its request's body. It may also have a list's `count`, a `heading` to scroll to and a scroll `top`.
let trail = drafts.get("notebook") ?? [{ ask: {} }];
let searchTimer;
const currentView = () => trail.at(-1);

function draw(next, isNew) {
  if (next.dataset.leadsTo) return back(), showSheet(next.dataset.leadsTo);
  // From here on the card is fetched by its id, so that a rename does not lose it.
  if (next.dataset.cardId) currentView().ask = { card: next.dataset.cardId };
  drafts.put("notebook", trail.slice(-20));
  showTimes(next);
  if (!isNew) return patch($("notebook-view").firstElementChild, next);
  $("notebook-view").replaceChildren(next);
  $("notebook").scrollTop = currentView().top ?? 0;
  if (currentView().top === undefined) scrollToHeading(currentView().heading);
  if (document.activeElement !== searchBox) next.querySelector("h2[tabindex]")?.focus({ preventScroll: true });
}

const loader = lazyView(() => isShown("notebook") && [`notebook?count=${currentView().count ?? PAGE_SIZE}`, currentView().ask], draw);
export const refreshNotebook = loader.refresh;

function scrollToHeading(anchor) {
  const heading = anchor && $("notebook-view").querySelector(`[data-anchor="${CSS.escape(anchor)}"]:not(.embedded *)`);
  if (!heading) return;
  heading.closest("details")?.setAttribute("open", "");
  heading.scrollIntoView();
}

function navigate(ask, heading) {
  clearTimeout(searchTimer);
  currentView().top = $("notebook").scrollTop;
  trail.push({ ask, heading });
  closeDialog();
  if (!isShown("notebook")) $("notebook-view").replaceChildren();
  loader.open();
  showTab("notebook");
}

function back() {
  trail.pop();
  if (!trail.length) trail = [{ ask: {} }];
  searchBox.value = currentView().ask.q ?? "";
  loader.open();
}

function startFrom(ask) {
  trail = [{ ask }];
  loader.open();
}

export const notebookButtons = {
  card: (_, card) => navigate({ card }),
  openShown: (button, card) => (putAway(button), navigate({ card })),
  sheet: (_, id) => showSheet(id),
  back,
  onlyKind(_, kind) {
    trail = [{ ask: { kind } }];
    loader.refresh();
  },
  moreCards() {
    currentView().count = 2 * (currentView().count ?? PAGE_SIZE);
    loader.refresh();
  },
};

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-link]");
  if (!link) return;
  event.preventDefault();
  navigate(link.dataset.to ? { card: link.dataset.to } : { link: link.dataset.link }, link.dataset.heading);
});

searchBox.addEventListener("input", () => {
  clearTimeout(searchTimer);
  searchTimer = setTimeout(() => startFrom({ q: searchBox.value }), 200);
});
$("notebook-search").addEventListener("submit", (event) => {
  event.preventDefault();
  clearTimeout(searchTimer);
  startFrom({ q: searchBox.value });
  // A phone's keyboard covers the results.
  if (!hasMouse()) searchBox.blur();
});

searchBox.value = trail[0].ask.q ?? "";
onTabChange(loader.refresh);
