// What an update does to the page, and which part of it a phone shows.

import { showHold } from "./dialog.js";
import { restoreBoxes } from "./drafts.js";
import { refreshOutlook } from "./form.js";
import { ask } from "./http.js";
import { refreshNotebook } from "./notebook.js";
import { drop } from "./outbox.js";
import { arrange, edited, parse, patch } from "./patch.js";
import { stillHere } from "./returning.js";
import { $, announce, here, words } from "./seat.js";
import { divide, refreshStory } from "./story.js";
import { markAnswered } from "./tray.js";

const MOST_KEPT = 600;
const LONGEST_PRESS = 600;
const oldest = () => Number($("entries").lastElementChild?.dataset.seq ?? 0);

export function unfold(open) {
  $("fold").ariaExpanded = String(open);
}

// Puts an entry in its place, newest first. Gives it if it is new.
function place(seq, html) {
  const [known, next] = [$(`e-${seq}`), parse(html).firstElementChild];
  if (!next) return void known?.remove();
  if (known) return void patch(known, next);
  const older = [...$("entries").children].find((entry) => Number(entry.dataset.seq) < seq);
  return $("entries").insertBefore(next, older ?? null);
}

let missed = null; // While earlier entries are on their way, the later news of any of them.

export async function loadEarlier() {
  const news = (missed = {});
  const entries = await ask(here(`story?before=${oldest()}`), {}, { json: true });
  if (missed !== news) return;
  for (const [seq, html] of Object.entries(entries)) place(Number(seq), news[seq] ?? html);
  missed = null;
  divide($("entries"));
  $("earlier").hidden = oldest() <= 1;
}

function tell({ entries = {}, reset }, seen) {
  if (reset) $("entries").replaceChildren();
  missed = missed && !reset ? Object.assign(missed, entries) : null;
  const first = oldest();
  for (const [seq, html] of Object.entries(entries)) {
    const entry = seq >= first && place(Number(seq), html);
    if (!entry || seq <= seen) continue;
    announce(words(entry.querySelector(".told")));
    const news = !$(`l-${seq}`) && entry.querySelector(".die, .prose");
    if (news && document.body.dataset.tab !== "story") $("unread").hidden = false;
  }
  if (!$("story").scrollTop) [...$("entries").children].slice(MOST_KEPT).forEach((old) => old.remove());
  $("earlier").hidden = oldest() <= 1;
}

const order = {}; // The ids of the regions in each part of the page.
let held = new Map(); // The HTML of each, as it was sent. Changes come as edits to that.

function redraw({ entries = {}, drawn = {}, order: reordered }) {
  const sources = new Map([...held, ...Object.entries(entries).map(([seq, html]) => [`e-${seq}`, html])]);
  const whole = (change) => (typeof change === "string" ? change : edited(sources.get(change[0]), change.slice(1)));
  const changed = new Map(Object.entries(drawn).map(([id, change]) => [id, whole(change)]));
  Object.assign(order, reordered);
  held = new Map(Object.values(order).flat().map((id) => [id, changed.get(id) ?? held.get(id)]));
  return Object.entries(order).flatMap(([part, ids]) => arrange($(part), ids, changed));
}

// Nothing moves under a finger: updates wait for it to lift, and for its click.
let deferred = null;

function release() {
  const updates = deferred ?? [];
  deferred = null;
  for (const [message, seen] of updates) apply(message, seen);
}

let pressing;
document.addEventListener("pointerdown", () => {
  deferred ??= [];
  clearTimeout(pressing);
  pressing = setTimeout(release, LONGEST_PRESS);
});
for (const end of ["click", "pointercancel"]) document.addEventListener(end, () => setTimeout(release), true);

export const update = (message, seen) => (deferred ? deferred.push([message, seen]) : apply(message, seen));

function apply(message, seen) {
  const terms = new Map([...$("questions").querySelectorAll(".mine")].map((each) => [each, each.dataset.terms]));
  const added = redraw(message);
  document.body.dataset.seq = message.seq;
  for (const key of message.made ?? []) drop(key, true);
  // A question that has changed is as good as new, and faces tapped for the old one are dropped.
  const changed = [...terms].filter(([each, was]) => each.isConnected && each.dataset.terms !== was);
  for (const [question] of changed) question.querySelector(".pad")?.reset();
  added.push(...changed.map(([question]) => question));
  tell(message, seen);
  stillHere();
  showHold();
  restoreBoxes();
  markAnswered();
  const asked = added.filter((element) => element.matches(".question.mine"));
  for (const question of asked) announce(`For you: ${question.ariaLabel}`);
  const isFarDown = $("now").scrollTop > $("now").clientHeight && $("questions").children.length > 3;
  if (added.some((element) => $("dock").contains(element)) && !isFarDown) {
    unfold(true);
    $("now").scrollTop = 0;
    // Every choice, if they fit, and at least the first.
    for (const part of [".mine .choices", ".mine button:not(.why)"])
      $("questions").querySelector(part)?.scrollIntoView({ block: "nearest" });
  }
  const waiting = $("questions").querySelectorAll(".mine").length;
  document.title = `${waiting ? `(${waiting}${$("q-more") ? "+" : ""}) ` : ""}${$("heading").dataset.name} · Aethertable`;
  if (message.seq === seen && !message.reset) return;
  refreshOutlook();
  refreshNotebook();
  refreshStory();
}
