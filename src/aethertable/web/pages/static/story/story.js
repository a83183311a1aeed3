// The story: its latest entries, and passages that are filtered or start from an earlier entry.

import { $, pageData, textOf } from "../common/dom.js";
import { request } from "../common/http.js";
import { parse, patch } from "../common/patch.js";
import { lastRead } from "../dock/catch_up.js";
import { closeDialog } from "../layout/dialog.js";
import { isShown, onTabChange, showTab } from "../layout/tabs.js";
import { lazyView, PAGE_SIZE } from "../network/lazy_view.js";
import { announce, notify } from "../seat/notices.js";
import { seatPath } from "../seat/seat.js";

const MOST_ENTRIES = 600;
const ENTRIES_ABOVE = 8; // How many later entries are shown above the target of a jump.
const select = $("story-tools").querySelector("select");
const format = (options) => new Intl.DateTimeFormat("en-GB", options).format;
const longDate = format({ weekday: "long", day: "numeric", month: "long", year: "numeric" });
const shortDate = format({ day: "numeric", month: "short", year: "numeric" });
let view = null; // The passage on show, if any: `count` entries `before` a move's number, with a jump's target `at`.

const oldest = () => Number($("entries").lastElementChild?.dataset.seq ?? 0);

// Adds, patches or removes an entry, newest first. Returns the entry if it is new.
function insertEntry(seq, html) {
  const [known, next] = [$(`e-${seq}`), parse(html).firstElementChild];
  if (!next) return void known?.remove();
  if (known) return void patch(known, next);
  const older = [...$("entries").children].find((entry) => Number(entry.dataset.seq) < seq);
  return $("entries").insertBefore(next, older ?? null);
}

let changedWhileLoading = null; // The entries that changed while earlier entries were loading.

async function loadEarlier() {
  const changed = (changedWhileLoading = {});
  const entries = await request(seatPath(`story?before=${oldest()}`), {}, { json: true });
  if (changedWhileLoading !== changed) return;
  for (const [seq, html] of Object.entries(entries)) insertEntry(Number(seq), changed[seq] ?? html);
  changedWhileLoading = null;
  markEvenings($("entries"));
  $("earlier").hidden = oldest() <= 1;
}

export function updateEntries({ entries = {}, reset }, previousSeq) {
  if (reset) $("entries").replaceChildren();
  changedWhileLoading = changedWhileLoading && !reset ? Object.assign(changedWhileLoading, entries) : null;
  const first = oldest();
  for (const [seq, html] of Object.entries(entries)) {
    const entry = seq >= first && insertEntry(Number(seq), html);
    if (!entry || seq <= previousSeq) continue;
    announce(textOf(entry.querySelector(".beats")));
    entry.classList.add("fresh");
    setTimeout(() => entry.classList.remove("fresh"), 1_000);
    const isUnread = !$(`l-${seq}`) && entry.querySelector(".die, .prose");
    if (isUnread && pageData.tab !== "story") $("unread").hidden = false;
    // A whisper is for this seat, and a dot on a tab is easy to miss.
    if ("whisper" in entry.dataset && !$("story").offsetParent) notify(textOf(entry.querySelector(".beats")).slice(0, 300));
  }
  if (!$("story").scrollTop) [...$("entries").children].slice(MOST_ENTRIES).forEach((old) => old.remove());
  $("earlier").hidden = oldest() <= 1;
}

export function showTimes(within) {
  for (const time of within.querySelectorAll("time[data-at]")) time.textContent = shortDate(time.dataset.at * 1000);
}

function setData(entry, name, text) {
  if (!text) delete entry.dataset[name];
  else if (entry.dataset[name] !== text) entry.dataset[name] = text;
}

// The newest entry is at the top, so an evening's heading goes on its last entry, with its first entry's date.
function markEvenings(list) {
  const entries = [...list.children];
  let [began, older] = [0, null];
  for (const [index, entry] of [...entries.entries()].reverse()) {
    const [at, newer] = [Number(entry.dataset.at), entries[index - 1]];
    began ||= at;
    const ends = !newer || newer.dataset.at - at >= pageData.gap;
    setData(entry, "evening", ends && longDate(began * 1000));
    const firstNew = older && older.dataset.seq <= lastRead() && entry.dataset.seq > lastRead();
    setData(entry, "since", firstNew && "Since you were last here ↑");
    [began, older] = [ends ? 0 : began, entry];
  }
}

function draw(next, isNew) {
  if (!view) return;
  markEvenings(next.querySelector(".entries"));
  next.querySelector(`#f-${view.at}`)?.classList.add("jump-target");
  if (!isNew) return patch($("passage").firstElementChild, next);
  $("passage").replaceChildren(next);
  $(`f-${view.at}`)?.scrollIntoView({ block: "center" });
}

function passageRequest() {
  if (!view || !isShown("story")) return;
  const { value } = select;
  const path = `passage?count=${view.count}${view.before ? `&before=${view.before}` : ""}`;
  return [path, value.startsWith("#") ? { character: value } : { only: value }];
}

const passage = lazyView(passageRequest, draw);

function showView(next) {
  view = next;
  [$("passage").hidden, $("to-now").hidden] = [!view, !view?.at];
  $("story").classList.toggle("filtered", Boolean(view));
  $("passage").replaceChildren();
  passage.open();
}

// Keeps the filter's list of characters in step with the sheets.
function listCharacters() {
  const sheets = [...$("sheets").querySelectorAll(".sheet")];
  const now = sheets.map((sheet) => [`#${sheet.id.slice(2)}`, `Only ${textOf(sheet.querySelector("h2"))}`]);
  const listed = [...select.options].filter(({ value }) => value.startsWith("#"));
  if (String(now) === String(listed.map(({ value, text }) => [value, text]))) return;
  const chosen = select.value;
  for (const option of listed) option.remove();
  select.append(...now.map(([value, text]) => new Option(text, value)));
  select.value = chosen;
  if (select.value === chosen) return;
  select.value = "";
  showView(null);
}

export function refreshStory() {
  markEvenings($("entries"));
  listCharacters();
  passage.refresh();
}

export function backToNow() {
  if (!view) return;
  select.value = "";
  showView(null);
  $("story").scrollTop = 0;
}

export const storyButtons = {
  jump(_, seq) {
    closeDialog();
    select.value = "";
    showTab("story");
    showView({ at: Number(seq), before: Number(seq) + ENTRIES_ABOVE, count: PAGE_SIZE });
  },
  widen(_, way) {
    view.count += PAGE_SIZE;
    if (way === "later") view.before += PAGE_SIZE;
    passage.refresh();
  },
};

select.addEventListener("change", () => showView(select.value ? { count: PAGE_SIZE } : null));
$("earlier").addEventListener("click", () => loadEarlier().catch(({ message }) => notify(message)));
$("to-now").addEventListener("click", backToNow);
onTabChange(passage.refresh);
refreshStory();
