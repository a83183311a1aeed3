// A move's form, in the dialog.

import { patch } from "../common/patch.js";
import { shelf } from "../common/storage.js";
import { close, dialog, fetched, forgetAsked, show } from "../layout/dialog.js";
import { send, setAside, trouble, watch } from "../network/outbox.js";
import { $, button, element, notify, table, words } from "../seat/seat.js";
import { readFields, writeFields, writeFiles } from "./fields.js";
import { draftName, draftOf, dropDraft, makeRoomIn, putDraft, setDraftAside } from "./form_drafts.js";
import { sendFiles } from "./uploads.js";

// The last form opened: what was `settled` before it opened, its `label`, what it `start`ed with, and the
// values of the fields that have been `touched`.
let current;
const uploads = new Map(); // By its draft's name, the faults that a form's files will have met once they are sent.

const isOpen = () => dialog.open && current?.form.isConnected;
const isOpenOn = (settled) => isOpen() && draftName(current.settled) === draftName(settled);
const isText = ({ dataset }) => dataset.kind === "text" || dataset.kind === "prose";

function asDraft({ settled, label, start, touched, form }) {
  const names = [...form.querySelectorAll("[data-option]")].filter(isText).map(({ dataset }) => dataset.option);
  const text = names.map((name) => touched[name]).filter(Boolean).join("\n");
  const old = new Set("edits" in form.dataset ? names.flatMap((name) => (start[name] ?? "").split("\n")) : []);
  const fresh = text.split("\n").filter((line) => !old.has(line)).join("\n");
  const typed = Boolean(text || touched[form.querySelector("[data-kind=files]")?.dataset.option]);
  return { settled, label, touched, seen: form.dataset.seen, text, fresh, typed };
}

function keepDraft() {
  current.form.dataset.touched = "";
  putDraft(asDraft(current));
}

async function load(settled, touched) {
  const content = await fetched("form", { settled, entered: touched });
  if (!content) return false;
  show(content, settled);
  const label = [...dialog.querySelectorAll("#dialog-title, .subject")].map(words).join(": ");
  current = { settled, label, form: dialog.querySelector("form"), start: readFields(dialog), touched: {} };
  return true;
}

function tellOfDraft(sentence, label, act) {
  const line = element("p", `${sentence} `, "hint draft");
  line.append(button(label, act));
  current.form.querySelector(".dialog-body").prepend(line);
}

// Only a draft with typed words comes back unasked: a tick left from an earlier roll would mislead.
export async function openForm(settled, given) {
  const left = draftOf(settled);
  const draft = given ?? (left?.typed ? left : null);
  if (!(await load(settled, draft?.touched ?? {}))) return false;
  if (!draft) {
    dropDraft(settled);
    if (left) tellOfDraft("You left this unfinished.", "Bring it back", () => openForm(settled, left));
    return true;
  }
  if (left && JSON.stringify(left.touched) !== JSON.stringify(draft.touched)) makeRoomIn(settled);
  const { form } = current;
  writeFields(form, (current.touched = draft.touched));
  // An edit goes by the table as it was when the draft began, so that it overwrites nothing unseen.
  if (draft.seen) form.dataset.seen = draft.seen;
  unfoldFor(Object.keys(draft.touched));
  keepDraft();
  tellOfDraft("This is as you left it.", "Start again", () => (dropDraft(settled), openForm(settled)));
  refreshOutlook();
  return true;
}

// A link to a seat can name a move. If the link was cut short, the table alone will do.
export async function openLinkedForm() {
  const claiming = shelf(table, "claiming");
  const move = claiming.get("form");
  claiming.drop("form");
  try {
    if (move) await openForm(JSON.parse(decodeURIComponent(move)));
  } catch {}
}

export function reopenForm() {
  const settled = history.state?.settled;
  if (settled) openForm(settled, draftOf(settled));
}

// An edit sends only what was changed, so that it never puts back a value that has since moved.
// Any other move leaves out what was left blank, which is not the same as saying "none".
function move({ settled, form, start, touched }) {
  const entries = Object.entries(readFields(form)).filter(([name, value]) =>
    "edits" in form.dataset
      ? form.querySelector(`[data-option=${name}][data-kind=pick]`) ||
        JSON.stringify(value) !== JSON.stringify(start[name])
      : name in touched || (value !== "" && value !== false),
  );
  return { ...Object.fromEntries(entries), ...settled, seen: form.dataset.seen };
}

export async function refreshOutlook() {
  if (!isOpen() || current.form.ariaBusy) return;
  const { form } = current;
  form.dataset.awaited = Number(form.dataset.awaited ?? 0) + 1;
  const content = await fetched("outlook", move(current), true);
  if (!--form.dataset.awaited) delete form.dataset.awaited;
  for (const part of content ? [...content.children] : []) patch($(part.id), part);
  if (content) raise($("ways").dataset.raised?.split(" ") ?? []);
}

// What must now be chosen leaves More options, and stands under the preview that asks for it.
function raise(names) {
  const more = dialog.querySelector("[data-more]");
  more?.before(...names.flatMap((name) => [...more.querySelectorAll(`[data-option=${name}]`)]));
}

function unfoldFor(names) {
  for (const name of names) dialog.querySelector(`[data-more]:has([name=${name}])`)?.setAttribute("open", "");
}

// Opens a form with some of it filled in, as if by hand.
export async function openFilled(settled, values) {
  if (!(await load(settled, values))) return;
  makeRoomIn(settled);
  current.touched = values;
  refreshOutlook();
}

// Picking another character or spell changes which fields apply.
async function pickAgain({ name, value }, isSubject) {
  const { settled, touched, form } = current;
  const more = form.querySelector("[data-more]")?.open;
  const { scrollTop } = form.querySelector(".dialog-body");
  const isOfAnother = isSubject && "edits" in form.dataset;
  const before = current;
  if (!(await load(settled, touched))) return;
  if (!isOfAnother && form.dataset.seen) current.form.dataset.seen = form.dataset.seen;
  if (isOfAnother && asDraft(before).text)
    setDraftAside(asDraft(before), "You went on to change something else.", true);
  // An edit of another thing shows that thing's values. Any other form keeps what was typed.
  const picks = Object.entries(touched).filter(([each]) => form.querySelector(`[data-option=${each}][data-kind=pick]`));
  current.touched = isOfAnother ? Object.fromEntries(picks) : touched;
  writeFields(current.form, Object.fromEntries(Object.entries(current.touched).filter((each) => !picks.some(([pick]) => pick === each[0]))));
  keepDraft();
  dialog.querySelector("[data-more]")?.toggleAttribute("open", Boolean(more));
  dialog.querySelector(".dialog-body").scrollTop = scrollTop;
  [...dialog.querySelectorAll(`[name=${name}]`)].find((each) => each.value === value)?.focus();
}

let typing;
dialog.addEventListener("input", ({ target }) => {
  const field = target.closest("[data-option]");
  if (!isOpen() || !field || target.files) return;
  const { option, kind, many, subject, reshapes } = field.dataset;
  current.touched[option] = readFields(current.form)[option];
  keepDraft();
  clearTimeout(typing);
  if (reshapes !== undefined || (kind === "pick" && many === undefined)) pickAgain(target, subject !== undefined);
  else typing = setTimeout(refreshOutlook, isText(field) ? 250 : 0);
});

// Its form may be closed, opened again or redrawn meanwhile, so each step looks for it afresh.
async function upload(began, field, files) {
  const [{ settled }, { option }] = [began, field.dataset];
  const fieldNow = () => (isOpenOn(settled) ? current.form.querySelector(`[data-option=${option}]`) : null);
  field.querySelector("img")?.remove();
  const { sent, faults } = await sendFiles(files, field.dataset, (words, share) => showSending(fieldNow(), words, share));
  const [shown, held] = [fieldNow(), sent.length ? sent : null];
  showSending(shown, "");
  // A move that waits for its files reads them from the form that it was pressed in.
  for (const each of new Set([field, shown ?? field])) writeFiles(each, held);
  began.touched[option] = held;
  if (!shown) {
    const draft = draftOf(settled) ?? asDraft(began);
    if (held) putDraft({ ...draft, touched: { ...draft.touched, [option]: held }, typed: true });
    notify(faults || `What you chose has arrived, and waits in “${began.label}”. The Menu lists it.`);
    return faults;
  }
  shown.querySelector("[data-faults]").textContent = faults;
  if (option === "picture" && held)
    shown.append(Object.assign(element("img", "", "chosen-picture"), { src: URL.createObjectURL(files[0]), alt: "" }));
  shown.querySelector("[name]").dispatchEvent(new Event("input", { bubbles: true }));
  return faults;
}

function showSending(field, words, share = 0) {
  if (!field) return;
  field.toggleAttribute("data-sending", Boolean(words));
  field.querySelector("[data-faults]").textContent = "";
  field.querySelector("[data-status]").textContent = words;
  Object.assign(field.querySelector("progress"), { hidden: !words, value: share });
}

dialog.addEventListener("change", ({ target }) => {
  const field = target.closest("[data-kind=files]");
  if (!field || !target.files.length) return;
  const [began, files, name] = [current, [...target.files], draftName(current.settled)];
  // So that the same file can be chosen again once it is mended.
  target.value = "";
  const sending = Promise.resolve(uploads.get(name)).then(() => upload(began, field, files));
  uploads.set(name, sending);
  sending.then(() => uploads.get(name) === sending && uploads.delete(name));
});

function setBusy(form, busy) {
  form.ariaBusy = busy ? "true" : null;
  form.querySelector(".dialog-body").inert = busy;
}

dialog.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [pressed, added] = [current, JSON.parse(event.submitter.value)];
  const { form, settled } = pressed;
  if (form.ariaBusy) return;
  setBusy(form, true);
  // Without a file that was meant to go with it, the move is not what was pressed for. The fault is on show.
  if (await uploads.get(draftName(settled))) return setBusy(form, false);
  const [meant, draft] = [{ ...move(pressed), ...added }, asDraft(pressed)];
  const about = { label: form.isConnected ? words($("dialog-title")) : pressed.label, text: draft.text, form: draft };
  const isStillOpen = () => dialog.open && form.isConnected;

  function shows({ code, message }) {
    if (!isStillOpen()) return false;
    setBusy(form, false);
    keepDraft();
    history.replaceState({ settled }, "");
    const refreshed = code === "changed" ? refreshOutlook() : Promise.resolve();
    refreshed.then(() => (form.querySelector("#ways .problem").textContent = message));
    return true;
  }

  // The form may have been opened again, and typed in, while its files were on their way.
  const later = form.isConnected ? null : draftOf(settled)?.text;
  if (later && later !== draft.text) setAside({ label: about.label, text: later }, "The form was sent before you typed this.");
  // From here on the outbox holds it, and a reload must not offer it a second time.
  dropDraft(settled);
  $("notice").replaceChildren();
  if (isOpenOn(settled) && !isStillOpen()) close();
  if (isStillOpen()) {
    clearTimeout(typing);
    forgetAsked();
    history.replaceState({ settled: null }, "");
  }
  await send(meant, about, shows);
  if (isStillOpen() && form.ariaBusy) close();
});

watch(() => {
  if (isOpen() && current.form.ariaBusy && trouble)
    current.form.querySelector("#ways .problem").textContent = `${trouble} This waits to be sent, even if you close it.`;
});
