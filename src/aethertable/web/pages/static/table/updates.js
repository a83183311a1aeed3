// What an update does to the page, and which part of it a phone shows.

import { ask } from "../common/http.js";
import { parse, patch } from "../common/patch.js";
import { stillHere } from "../dock/catch_up.js";
import { bringIntoSight, keepChoicesInSight, showQuestion } from "../dock/dock.js";
import { restoreBoxes } from "../forms/box_drafts.js";
import { refreshOutlook } from "../forms/form.js";
import { checkDrafts } from "../forms/form_drafts.js";
import { showHold } from "../layout/dialog.js";
import { drop } from "../network/outbox.js";
import { redraw } from "../network/regions.js";
import { refreshNotebook } from "../notebook/notebook.js";
import { $, announce, here, notify, words } from "../seat/seat.js";
import { cue } from "../seat/sounds.js";
import { divide, refreshStory } from "../story/story.js";
import { markAnswered } from "./outbox_tray.js";

const MOST_KEPT = 600;
const LONGEST_PRESS = 600;
const oldest = () => Number($("entries").lastElementChild?.dataset.seq ?? 0);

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
    entry.classList.add("fresh");
    setTimeout(() => entry.classList.remove("fresh"), 1_000);
    const news = !$(`l-${seq}`) && entry.querySelector(".die, .prose");
    if (news && document.body.dataset.tab !== "story") $("unread").hidden = false;
    // A whisper is for this seat, and a dot on a tab is easy to miss.
    if ("whisper" in entry.dataset && !$("story").offsetParent) notify(words(entry.querySelector(".told")).slice(0, 300));
  }
  if (!$("story").scrollTop) [...$("entries").children].slice(MOST_KEPT).forEach((old) => old.remove());
  $("earlier").hidden = oldest() <= 1;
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

function cueFor(added, asked) {
  const holds = (selector) => added.some((each) => each.matches("#latest > *") && each.querySelector(selector));
  if (holds(".die")) cue("dice");
  if (holds(".banner")) cue("event");
  else if (asked.length) cue("question");
}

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
  showQuestion(asked);
  const isFarDown = $("now").scrollTop > $("now").clientHeight && $("questions").children.length > 3;
  if (added.some((element) => $("dock").contains(element)) && !isFarDown) bringIntoSight();
  else if (!isFarDown) keepChoicesInSight();
  if (message.seq > seen) cueFor(added, asked);
  const waiting = $("questions").querySelectorAll(".mine").length;
  document.title = `${waiting ? `(${waiting}${$("q-more") ? "+" : ""}) Your turn · ` : ""}${$("heading").dataset.name} · Aethertable`;
  if (message.seq === seen && !message.reset) return;
  refreshOutlook();
  checkDrafts();
  refreshNotebook();
  refreshStory();
}
