// Starts the workshop, and keeps its page in step with the draft.

import { $, pageData } from "../common/dom.js";
import { isTemporary, pause } from "../common/http.js";
import { unstored } from "../common/storage.js";
import { notify } from "../seat/notices.js";
import { beginFrom, change, draft, isWriter, onDraftChange, setText, travel } from "./draft.js";
import { download, newTable, review } from "./finish.js";
import { drawForms, focusOn, lockForms, sendUnfinished } from "./forms.js";
import { ask, dialog, oneAtATime, table } from "./server.js";
import { goToLine, markMistakes, showText } from "./text.js";
import { showTrial, trialButtons } from "./trial.js";

const TYPING_MILLISECONDS = 400;
const RETRY_SECONDS = 2;
const WIDE = matchMedia("(min-width: 60rem)");

const opened = new Set(); // The entries whose rare parts are in sight.
let drawn = {}; // The `text` and the `view` that the forms were drawn for, and the `line` at which their page starts.
let trouble = "";
let timer;
let hasPickedAside = false;

const pageId = () => location.hash.slice(1);
const viewNow = () => JSON.stringify([pageId(), [...opened]]);
const isUpToDate = ({ text, edits }) => !edits.length && text === drawn.text && viewNow() === drawn.view;

function showStatus() {
  const now = draft();
  const kept = unstored.size ? "This browser cannot keep the draft, so download it." : "The draft is kept on this device.";
  const state = trouble || (table && now.text !== now.since ? "Not applied yet." : "");
  const words = `${state} ${kept}`.trim();
  if ($("status").textContent !== words) $("status").textContent = words;
  $("status").classList.toggle("trouble", Boolean(trouble || unstored.size));
  document.body.toggleAttribute("data-settled", isUpToDate(now));
  document.querySelector("[data-history=undo]").ariaDisabled = !now.undo.length && !now.edits.length;
  document.querySelector("[data-history=redo]").ariaDisabled = !now.redo.length;
}

// While the draft has mistakes, it remembers its last `good` text.
function followTrial() {
  const { good, since } = draft();
  const text = drawn.isGood ? drawn.text : (good ?? since);
  $("stale").hidden = drawn.isGood !== false;
  if (drawn.text !== undefined) showTrial(text, since, pageId(), $("page-title")?.textContent);
}

async function makeNextEdit() {
  const { text, since, edits } = draft();
  const [edit, page] = [edits[0], pageId()];
  const asked = { text, page, opened: [...opened], edit: edit && { id: edit.id, typed: edit.typed } };
  const reply = await ask("forms", { ...asked, since: edit?.id.endsWith("/_name") ? since : null });
  const now = draft();
  // Another tab, an undo or some typing may have come first.
  if (now.text !== text || (edit && now.edits[0]?.key !== edit.key)) return;
  const [isTurned, isGood, before] = [reply.page !== drawn.page, !reply.mistakes.length, drawn];
  const isWanted = pageId() === page;
  if (isWanted && reply.page !== page) history[edit ? "pushState" : "replaceState"](null, "", `#${reply.page}`);
  drawn = { text: reply.text ?? text, view: JSON.stringify([reply.page, asked.opened]), page: reply.page, line: reply.line, isGood };
  drawForms(reply, edit);
  if (edit || (isWriter() && text !== before.text))
    change((changing) => {
      if (edit) changing.edits.shift();
      setText(changing, drawn.text);
      Object.assign(changing, { title: reply.title, good: isGood ? null : before.isGood ? before.text : changing.good });
    });
  if (isTurned && before.page) turnedPage(reply.focus);
  $("game-title").textContent = reply.title || "Workshop";
  markMistakes(reply.mistakes);
}

function turnedPage(focus) {
  $("forms").scrollTop = 0;
  if (WIDE.matches && !hasPickedAside) showView($("page").querySelector(".toned") ? "odds" : "sheet");
  document.querySelector("#chapters [aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (pageData.view === "text") goToLine(drawn.line);
  else if (focus) focusOn(focus);
  else $("page-title")?.focus({ preventScroll: true });
}

const catchUp = oneAtATime(async () => {
  while (!isUpToDate(draft()) && (isWriter() || !draft().edits.length)) {
    try {
      await makeNextEdit();
      trouble = "";
    } catch (refusal) {
      if (!refusal.code) throw refusal;
      trouble = refusal.message;
      showStatus();
      if (!isTemporary(refusal)) return;
      await pause(RETRY_SECONDS);
    }
  }
  showStatus();
  followTrial();
});

function followDraft() {
  const { text, edits } = draft();
  if (text !== drawn.text || edits.some(({ shifts }) => shifts)) lockForms();
  else $("page").inert = false;
  showText();
  showStatus();
  clearTimeout(timer);
  timer = setTimeout(catchUp, document.activeElement === $("text") ? TYPING_MILLISECONDS : 0);
}

// A wide screen shows the forms or the text, beside the sheet or the odds. A narrow one shows one of the four.
function showView(name) {
  const isAside = name === "sheet" || name === "odds";
  if (isAside) pageData.aside = name;
  if (!isAside || !WIDE.matches) pageData.view = name;
  for (const tab of $("views").children)
    tab.ariaPressed = tab.dataset.view === pageData.view || (WIDE.matches && tab.dataset.view === pageData.aside);
  followTrial();
}

// Whatever takes the draft elsewhere waits for the last edit.
const whenSettled = (action) => () => Promise.race([catchUp(), pause(10)]).then(() => (draft().edits.length ? notify("Your last change has not reached the server yet; try again in a moment.") : action()));

async function goToPlace(page, place) {
  location.hash = page;
  await catchUp();
  focusOn(place);
}

const buttons = {
  line({ dataset: { page, place } }, line) {
    if (page && pageData.view !== "text") return goToPlace(page, place);
    showView("text");
    goToLine(Number(line));
  },
  view(_, name) {
    hasPickedAside ||= name === "odds";
    showView(name);
    if (name === "text") goToLine(drawn.line ?? 1);
  },
  more: (_, id) => (opened.delete(id) || opened.add(id), showStatus(), catchUp()),
  history: (_, way) => change((changing) => travel(changing, way)),
  download: whenSettled(download),
  newTable: whenSettled(newTable),
  apply: whenSettled(review),
  close: () => dialog.close(),
  ...trialButtons,
};

document.addEventListener("click", async (event) => {
  const [button, link] = ["button", "a[data-place]"].map((selector) => event.target.closest(selector));
  if (link) return event.preventDefault(), goToPlace(link.hash, link.dataset.place);
  const kind = button && Object.keys(buttons).find((name) => name in button.dataset);
  try {
    if (kind) await buttons[kind](button, button.dataset[kind], event);
  } catch (refusal) {
    notify(refusal.message);
  }
});

addEventListener("hashchange", () => (showStatus(), catchUp()));
WIDE.addEventListener("change", () => showView("forms"));
onDraftChange(followDraft);

// The tab that made some edits may have been closed before they were sent.
const takeOverEdits = () => draft().edits.length && change(() => {});
addEventListener("focus", takeOverEdits);

// A table that is saved as a game becomes the draft just once, so that a reload keeps later edits.
if (pageData.saved) {
  change((changing) => (setText(changing, pageData.saved), (changing.since = pageData.text)));
  history.replaceState(null, "", location.pathname);
}

// A draft with nothing new in it follows its table's rules.
const { text, since, edits } = draft();
if (table && since !== pageData.text) {
  if ([since, pageData.text].includes(text) && !edits.length) change((changing) => beginFrom(changing, pageData.text));
  else notify("The table's rules have changed since this draft began. When you apply it, you can keep both changes.");
}
// This device does not have the draft that the address names.
if (!text && !draft().at) location.replace("workshop");
if (!pageId()) history.replaceState(null, "", "#character");
takeOverEdits();
sendUnfinished();
showView("forms");
followDraft();
