// What an update does to the page, and which part of it a phone shows.

import { request } from "../common/http.js";
import { parse, patch } from "../common/patch.js";
import { markCaughtUp } from "../dock/catch_up.js";
import { keepChoicesInSight, revealDock, showQuestion } from "../dock/dock.js";
import { restoreBoxes } from "../forms/box_drafts.js";
import { refreshOutlook } from "../forms/form.js";
import { setAsideOrphans } from "../forms/form_drafts.js";
import { showPauseInDialog } from "../layout/dialog.js";
import { dropIntent } from "../network/outbox.js";
import { redraw } from "../network/regions.js";
import { refreshNotebook } from "../notebook/notebook.js";
import { $, announce, notify, seatPath, textOf } from "../seat/seat.js";
import { playCue } from "../seat/sounds.js";
import { markEvenings, refreshStory } from "../story/story.js";
import { markAnswered } from "./outbox_tray.js";

const MOST_ENTRIES = 600;
const LONGEST_PRESS_MS = 600;
const oldest = () => Number($("entries").lastElementChild?.dataset.seq ?? 0);

// Puts an entry in its place, newest first. Gives it if it is new.
function insertEntry(seq, html) {
  const [known, next] = [$(`e-${seq}`), parse(html).firstElementChild];
  if (!next) return void known?.remove();
  if (known) return void patch(known, next);
  const older = [...$("entries").children].find((entry) => Number(entry.dataset.seq) < seq);
  return $("entries").insertBefore(next, older ?? null);
}

let changedWhileLoading = null; // While earlier entries are on their way, the later news of any of them.

export async function loadEarlier() {
  const news = (changedWhileLoading = {});
  const entries = await request(seatPath(`story?before=${oldest()}`), {}, { json: true });
  if (changedWhileLoading !== news) return;
  for (const [seq, html] of Object.entries(entries)) insertEntry(Number(seq), news[seq] ?? html);
  changedWhileLoading = null;
  markEvenings($("entries"));
  $("earlier").hidden = oldest() <= 1;
}

function updateEntries({ entries = {}, reset }, previousSeq) {
  if (reset) $("entries").replaceChildren();
  changedWhileLoading = changedWhileLoading && !reset ? Object.assign(changedWhileLoading, entries) : null;
  const first = oldest();
  for (const [seq, html] of Object.entries(entries)) {
    const entry = seq >= first && insertEntry(Number(seq), html);
    if (!entry || seq <= previousSeq) continue;
    announce(textOf(entry.querySelector(".told")));
    entry.classList.add("fresh");
    setTimeout(() => entry.classList.remove("fresh"), 1_000);
    const news = !$(`l-${seq}`) && entry.querySelector(".die, .prose");
    if (news && document.body.dataset.tab !== "story") $("unread").hidden = false;
    // A whisper is for this seat, and a dot on a tab is easy to miss.
    if ("whisper" in entry.dataset && !$("story").offsetParent) notify(textOf(entry.querySelector(".told")).slice(0, 300));
  }
  if (!$("story").scrollTop) [...$("entries").children].slice(MOST_ENTRIES).forEach((old) => old.remove());
  $("earlier").hidden = oldest() <= 1;
}

// Nothing moves under a finger: updates wait for it to lift, and for its click.
let deferred = null;

function applyDeferred() {
  const updates = deferred ?? [];
  deferred = null;
  for (const [message, previousSeq] of updates) apply(message, previousSeq);
}

let pressTimer;
document.addEventListener("pointerdown", () => {
  deferred ??= [];
  clearTimeout(pressTimer);
  pressTimer = setTimeout(applyDeferred, LONGEST_PRESS_MS);
});
for (const end of ["click", "pointercancel"]) document.addEventListener(end, () => setTimeout(applyDeferred), true);

export const update = (message, previousSeq) => (deferred ? deferred.push([message, previousSeq]) : apply(message, previousSeq));

function playCues(added, asked) {
  const holds = (selector) => added.some((each) => each.matches("#latest > *") && each.querySelector(selector));
  if (holds(".die")) playCue("dice");
  if (holds(".banner")) playCue("event");
  else if (asked.length) playCue("question");
}

function apply(message, previousSeq) {
  const terms = new Map([...$("questions").querySelectorAll(".mine")].map((each) => [each, each.dataset.terms]));
  const added = redraw(message);
  document.body.dataset.seq = message.seq;
  for (const key of message.made ?? []) dropIntent(key, true);
  // A question that has changed is as good as new, and faces tapped for the old one are dropped.
  const changed = [...terms].filter(([each, was]) => each.isConnected && each.dataset.terms !== was);
  for (const [question] of changed) question.querySelector(".pad")?.reset();
  added.push(...changed.map(([question]) => question));
  updateEntries(message, previousSeq);
  markCaughtUp();
  showPauseInDialog();
  restoreBoxes();
  markAnswered();
  const asked = added.filter((element) => element.matches(".question.mine"));
  for (const question of asked) announce(`For you: ${question.ariaLabel}`);
  showQuestion(asked);
  const isFarDown = $("now").scrollTop > $("now").clientHeight && $("questions").children.length > 3;
  if (added.some((element) => $("dock").contains(element)) && !isFarDown) revealDock();
  else if (!isFarDown) keepChoicesInSight();
  if (message.seq > previousSeq) playCues(added, asked);
  const waiting = $("questions").querySelectorAll(".mine").length;
  document.title = `${waiting ? `(${waiting}${$("q-more") ? "+" : ""}) Your turn · ` : ""}${$("heading").dataset.name} · Aethertable`;
  if (message.seq === previousSeq && !message.reset) return;
  refreshOutlook();
  setAsideOrphans();
  refreshNotebook();
  refreshStory();
}
