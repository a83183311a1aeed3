// A move's form, in the dialog.

import { close, dialog, fetched, forgetAsked, show } from "./dialog.js";
import { drafts } from "./drafts.js";
import { readFields, writeFields } from "./fields.js";
import { send, trouble, watch } from "./outbox.js";
import { patch } from "./patch.js";
import { shelf } from "./saved.js";
import { $, button, element, table, words } from "./seat.js";
import { allSent } from "./uploads.js";

// The last form opened: what was `settled` before it opened, what it `start`ed with, and the values
// of the fields that have been `touched`.
let current;

const isOpen = () => dialog.open && current?.form.isConnected;
const draftName = (settled) => `form ${JSON.stringify(settled)}`;
const isText = ({ dataset }) => dataset.kind === "text" || dataset.kind === "prose";

function typedIn({ form, touched }) {
  const fields = [...form.querySelectorAll("[data-option]")].filter(isText);
  return fields.map(({ dataset }) => touched[dataset.option]).filter(Boolean).join("\n");
}

const hasFiles = ({ form, touched }) => touched[form.querySelector("[data-kind=files]")?.dataset.option];

const asDraft = ({ settled, touched, form }) => ({ settled, touched, seen: form.dataset.seen });

export const keepAsDraft = (draft) => drafts.put(draftName(draft.settled), { ...draft, typed: true });

function keepDraft() {
  current.form.dataset.touched = "";
  drafts.put(draftName(current.settled), { ...asDraft(current), typed: Boolean(typedIn(current) || hasFiles(current)) });
}

async function load(settled, touched) {
  const content = await fetched("form", { settled, entered: touched });
  if (!content) return false;
  show(content, settled);
  current = { settled, form: dialog.querySelector("form"), start: readFields(dialog), touched: {} };
  return true;
}

// Only a draft with typed words comes back unasked: a tick left from an earlier roll would mislead.
function typedDraft(settled) {
  const draft = drafts.get(draftName(settled));
  if (draft?.typed) return draft;
  drafts.drop(draftName(settled));
}

export async function openForm(settled, draft = typedDraft(settled)) {
  if (!(await load(settled, draft?.touched ?? {}))) return false;
  if (!draft) return true;
  const { form } = current;
  writeFields(form, (current.touched = draft.touched));
  // An edit goes by the table as it was when the draft began, so that it overwrites nothing unseen.
  if (draft.seen) form.dataset.seen = draft.seen;
  unfoldFor(Object.keys(draft.touched));
  keepDraft();
  const line = element("p", "This is as you left it. ", "hint draft");
  line.append(button("Start again", () => (drafts.drop(draftName(settled)), openForm(settled))));
  form.querySelector(".dialog-body").prepend(line);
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
  if (settled) openForm(settled, drafts.get(draftName(settled)));
}

// An edit sends only what was changed, so that it never puts back a value that has since moved.
// Any other move leaves out what was left blank, which is not the same as saying "none".
function move() {
  const { settled, form, start, touched } = current;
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
  const content = await fetched("outlook", move(), true);
  for (const part of content ? [...content.children] : []) patch($(part.id), part);
  if (content) unfoldFor($("ways").dataset.raised?.split(" ") ?? []);
}

function unfoldFor(names) {
  for (const name of names) dialog.querySelector(`[data-more]:has([name=${name}])`)?.setAttribute("open", "");
}

// Opens a form with some of it filled in, as if by hand.
export async function openFilled(settled, values) {
  if (!(await load(settled, values))) return;
  current.touched = values;
  refreshOutlook();
}

// Picking another character or spell changes which fields apply.
async function pickAgain({ name, value }, isSubject) {
  const { settled, touched, form } = current;
  const more = form.querySelector("[data-more]")?.open;
  const { scrollTop } = form.querySelector(".dialog-body");
  if (!(await load(settled, touched))) return;
  // An edit of another thing shows that thing's values. Any other form keeps what was typed.
  const picks = Object.entries(touched).filter(([each]) => form.querySelector(`[data-option=${each}][data-kind=pick]`));
  current.touched = isSubject && "edits" in form.dataset ? Object.fromEntries(picks) : touched;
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

function setBusy(form, busy) {
  form.ariaBusy = busy ? "true" : null;
  form.querySelector(".dialog-body").inert = busy;
}

dialog.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [{ form, settled }, added] = [current, JSON.parse(event.submitter.value)];
  if (form.ariaBusy) return;
  setBusy(form, true);
  await allSent();
  setBusy(form, false);
  if (!isOpen() || current.form !== form) return;
  const meant = { ...move(), ...added };
  const about = { label: words($("dialog-title")), text: typedIn(current), form: asDraft(current) };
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

  // From here on the outbox holds it, and a reload must not offer it a second time.
  setBusy(form, true);
  clearTimeout(typing);
  forgetAsked();
  drafts.drop(draftName(settled));
  history.replaceState({ settled: null }, "");
  $("notice").replaceChildren();
  await send(meant, about, shows);
  if (isStillOpen() && form.ariaBusy) close();
});

watch(() => {
  if (isOpen() && current.form.ariaBusy && trouble)
    current.form.querySelector("#ways .problem").textContent = `${trouble} This waits to be sent, even if you close it.`;
});
