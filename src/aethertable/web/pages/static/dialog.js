// The one dialog, and a move's form inside it.

import { readFields } from "./fields.js";
import { ask, root } from "./http.js";
import { parse, patch } from "./patch.js";
import { send } from "./play.js";
import { $, here, notify } from "./seat.js";

const dialog = $("dialog");
let current; // The open form: what was settled before it opened, and what it started with.
let asked = 0; // Replies can overtake each other, and only the last one asked for counts.

export function show(content) {
  document.body.append($("notice"));
  current = null;
  dialog.replaceChildren(content);
  showHold();
  if (dialog.open) (dialog.querySelector("[autofocus]") ?? dialog.querySelector("button")).focus();
  else dialog.showModal();
}

// A dialog covers the page, so a pause or an X-card is shown in it too.
export function showHold() {
  const [hold, shown] = [$("head"), dialog].map((place) => place.querySelector(".held-up"));
  if (hold?.isEqualNode(shown)) return;
  shown?.remove();
  if (hold) dialog.prepend(hold.cloneNode(true));
}

export function close() {
  asked++;
  document.body.append($("notice"));
  dialog.close();
}

async function fetched(name, body) {
  const turn = ++asked;
  try {
    const html = await ask(here(name), body);
    return turn === asked && parse(html);
  } catch (refusal) {
    if (turn === asked) notify(refusal.message);
  }
}

export async function openDialog(name, body = {}) {
  const content = await fetched(name, { at: root, ...body });
  if (content) show(content);
}

export async function openForm(settled, entered = {}) {
  const content = await fetched("form", { settled, entered });
  if (!content) return false;
  show(content);
  current = { settled, form: dialog.querySelector("form"), start: readFields(dialog), touched: {} };
  return true;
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
  if (!current || !dialog.open || current.form.ariaBusy) return;
  const content = await fetched("outlook", move());
  for (const part of content ? [...content.children] : []) patch($(part.id), part);
}

// Picking another character or spell changes which fields apply.
async function pickAgain({ name, value }) {
  const { settled, touched, form } = current;
  const more = form.querySelector("[data-more]")?.open;
  const { scrollTop } = form.querySelector(".dialog-body");
  if (!(await openForm(settled, touched))) return;
  current.touched = touched;
  dialog.querySelector("[data-more]")?.toggleAttribute("open", Boolean(more));
  dialog.querySelector(".dialog-body").scrollTop = scrollTop;
  [...dialog.querySelectorAll(`[name=${name}]`)].find((each) => each.value === value)?.focus();
}

let typing;
dialog.addEventListener("input", ({ target }) => {
  const field = target.closest("[data-option]");
  if (!current || !field || target.files) return;
  const { option, kind, many } = field.dataset;
  current.touched[option] = readFields(current.form)[option];
  clearTimeout(typing);
  if (kind === "pick" && many === undefined) pickAgain(target);
  else typing = setTimeout(refreshOutlook, kind === "text" || kind === "prose" ? 250 : 0);
});

dialog.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { form } = current;
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  asked++;
  try {
    await send({ ...move(), ...JSON.parse(event.submitter.value) });
    $("notice").replaceChildren();
    if (form.isConnected) close();
  } catch (refusal) {
    form.ariaBusy = null;
    if (refusal.code === "changed") await refreshOutlook();
    form.querySelector(".problem").textContent = refusal.message;
  }
});

// A tap outside closes it, unless that would lose something that was entered.
// It waits for the tap to end, or that would land on whatever is behind.
let pressed;
dialog.addEventListener("pointerdown", ({ target }) => (pressed = target));
dialog.addEventListener("click", ({ target }) => {
  if (target === dialog && pressed === dialog && !Object.keys(current?.touched ?? {}).length) close();
});
