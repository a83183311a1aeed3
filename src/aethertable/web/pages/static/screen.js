// What an update does to the page, and which part of it a phone shows.

import { refreshOutlook, showHold } from "./dialog.js";
import { ask } from "./http.js";
import { arrange, parse, patch } from "./patch.js";
import { $, announce, here } from "./seat.js";

const MOST_KEPT = 600;
const words = (element) => element.textContent.replace(/\s+/g, " ").trim();
const oldest = () => Number($("entries").lastElementChild?.dataset.seq ?? 0);

export function showTab(name) {
  document.body.dataset.tab = name;
  for (const tab of document.querySelectorAll("nav [data-tab]"))
    tab.ariaCurrent = tab.dataset.tab === name ? "true" : null;
  if (name === "story") $("unread").hidden = true;
}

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

export async function loadEarlier() {
  const entries = await ask(here(`story?before=${oldest()}`));
  for (const [seq, html] of Object.entries(entries)) place(Number(seq), html);
  $("earlier").hidden = oldest() <= 1;
}

function tell({ entries = {}, reset }, seen) {
  if (reset) $("entries").replaceChildren();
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

export function update(message, seen) {
  const terms = new Map([...$("questions").querySelectorAll(".mine")].map((each) => [each, each.dataset.terms]));
  const added = Object.entries(message.regions ?? {}).flatMap(([id, regions]) => arrange($(id), regions));
  // A question that has changed is as good as new, and faces tapped for the old one are dropped.
  const changed = [...terms].filter(([each, was]) => each.isConnected && each.dataset.terms !== was);
  for (const [question] of changed) question.querySelector(".pad")?.reset();
  added.push(...changed.map(([question]) => question));
  tell(message, seen);
  showHold();
  const asked = added.filter((element) => element.matches(".question.mine"));
  for (const question of asked) announce(`For you: ${question.ariaLabel}`);
  if (added.some((element) => $("dock").contains(element))) {
    unfold(true);
    $("now").scrollTop = 0;
    // Every choice, if they fit, and at least the first.
    for (const part of [".mine .choices", ".mine button:not(.why)"])
      $("questions").querySelector(part)?.scrollIntoView({ block: "nearest" });
  }
  const waiting = $("questions").querySelectorAll(".mine").length;
  document.title = `${waiting ? `(${waiting}) ` : ""}${$("heading").dataset.name} · Aethertable`;
  if (message.seq !== seen) refreshOutlook();
}
