// Reading the story: by evening, in part, or from a place in it.

import { patch } from "../common/patch.js";
import { lastRead } from "../dock/catch_up.js";
import { closeDialog } from "../layout/dialog.js";
import { isShown, onTabChange, showTab } from "../layout/tabs.js";
import { lazyView } from "../network/lazy_view.js";
import { $, element, textOf } from "../seat/seat.js";

const PAGE = 40;
const ENTRIES_ABOVE = 8; // How many entries are shown above the one that was looked for.
const select = $("sieve").querySelector("select");
const format = (options) => new Intl.DateTimeFormat("en-GB", options).format;
const longDate = format({ weekday: "long", day: "numeric", month: "long", year: "numeric" });
const shortDate = format({ day: "numeric", month: "short", year: "numeric" });
let view = null; // While it is not the latest of everything: a `count`, and perhaps `before` and `at`.

export function showTimes(within) {
  for (const time of within.querySelectorAll("time[data-at]")) time.textContent = shortDate(time.dataset.at * 1000);
}

function setData(entry, name, text) {
  if (!text) delete entry.dataset[name];
  else if (entry.dataset[name] !== text) entry.dataset[name] = text;
}

// Entries run from the newest, so an evening's heading is on its last, and has the date of its first.
export function markEvenings(list) {
  const entries = [...list.children];
  let [began, older] = [0, null];
  for (const [index, entry] of [...entries.entries()].reverse()) {
    const [at, newer] = [Number(entry.dataset.at), entries[index - 1]];
    began ||= at;
    const ends = !newer || newer.dataset.at - at >= document.body.dataset.gap;
    setData(entry, "evening", ends && longDate(began * 1000));
    const firstNew = older && older.dataset.seq <= lastRead() && entry.dataset.seq > lastRead();
    setData(entry, "since", firstNew && "Since you were last here ↑");
    [began, older] = [ends ? 0 : began, entry];
  }
}

function draw(next, isNew) {
  if (!view) return;
  markEvenings(next.querySelector(".entries"));
  next.querySelector(`#f-${view.at}`)?.classList.add("sought");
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
  $("story").classList.toggle("sifted", Boolean(view));
  $("passage").replaceChildren();
  passage.open();
}

// The sheets say who there is to choose.
function listCharacters() {
  const sheets = [...$("sheets").querySelectorAll(".sheet")];
  const now = sheets.map((sheet) => [`#${sheet.id.slice(2)}`, `Only ${textOf(sheet.querySelector("h2"))}`]);
  const listed = [...select.options].filter(({ value }) => value.startsWith("#"));
  if (String(now) === String(listed.map(({ value, text }) => [value, text]))) return;
  const chosen = select.value;
  for (const option of listed) option.remove();
  select.append(...now.map(([value, text]) => Object.assign(element("option", text), { value })));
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
    showView({ at: Number(seq), before: Number(seq) + ENTRIES_ABOVE, count: PAGE });
  },
  widen(_, way) {
    view.count += PAGE;
    if (way === "later") view.before += PAGE;
    passage.refresh();
  },
};

select.addEventListener("change", () => showView(select.value ? { count: PAGE } : null));
$("to-now").addEventListener("click", backToNow);
onTabChange(passage.refresh);
refreshStory();
