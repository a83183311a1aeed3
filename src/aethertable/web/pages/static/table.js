// A seat's page: what each button does.

import { close, openDialog, openForm, show } from "./dialog.js";
import { ask, root } from "./http.js";
import { listen } from "./live.js";
import { play } from "./play.js";
import { loadEarlier, showTab, unfold, update } from "./screen.js";
import { $, api, here, notify, seat, table } from "./seat.js";

const DOUBLE_TAP = { milliseconds: 350, pixels: 24 };
let lastMove; // The tap that last made a move.

// A move says how far this page had got, so that nobody is judged on terms that they did not see.
const asSeen = (move) => ({ ...move, seen: document.body.dataset.seq });

async function enterFaces(pad) {
  if (await play(asSeen({ ...JSON.parse(pad.dataset.answer), dice: pad.dice.value }))) pad.reset();
}

const buttons = {
  async play(button, move) {
    const data = button.closest(".question") ? asSeen(JSON.parse(move)) : JSON.parse(move);
    const text = button.closest(".question")?.querySelector("[name=text]");
    if (text && !data.text) data.text = text.value;
    if ("needsText" in button.dataset && !data.text.trim()) {
      notify(`First fill in: ${text.ariaLabel}.`);
      return text.focus();
    }
    const finishes = $("dialog").contains(button) && !button.closest(".held-up");
    if ((await play(data)) && finishes) close();
  },

  // Undo and Redo ask first, unless all that would go is this seat's own move.
  async rewrite(_, text) {
    const move = JSON.parse(text);
    const { warnings, undoes } = await ask(api("/preview"), move);
    await (warnings.length ? openForm(move) : play({ ...move, seen: Math.max(...undoes) }));
  },

  face({ form }, face) {
    const faces = form.dice.value.split(/[\s,;]+/).filter(Boolean);
    if (face) faces.push(face);
    else faces.pop();
    form.dice.value = faces.join(" ");
    if (faces.length === Number(form.dataset.count)) return enterFaces(form);
  },

  async signOutOthers() {
    const { token } = await ask(api("/links"), { replace: true });
    await ask("sit", { table, token });
    location.reload();
  },

  async newInvite() {
    await ask(api("/invite"));
    await openDialog("invite");
  },

  async delete() {
    await ask(api(), {}, { method: "DELETE" });
    location.replace(root);
  },

  form: (_, settled) => openForm(JSON.parse(settled)),
  dialog: (button, name) => openDialog(name, JSON.parse(button.dataset.body ?? "{}")),
  rule: (_, rule) => openDialog("rule", { rule }),
  safety: () => show($("safety").content.cloneNode(true)),
  visit: (_, page) => location.assign(root + here(page)),
  tab: (_, name) => showTab(name),
  close,
};

// The second tap of a double tap would repeat a move, or hit whatever has taken its button's place.
function isBounce(event) {
  if (!lastMove || !event.detail) return false;
  const pixels = Math.hypot(event.clientX - lastMove.clientX, event.clientY - lastMove.clientY);
  return event.timeStamp - lastMove.timeStamp < DOUBLE_TAP.milliseconds && pixels < DOUBLE_TAP.pixels;
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if (isBounce(event)) return event.preventDefault();
  if ("play" in button.dataset || "rewrite" in button.dataset || (button.form && button.type === "submit")) lastMove = event;
  const kind = Object.keys(buttons).find((name) => name in button.dataset);
  if (!kind || (button.dataset.confirm && !confirm(button.dataset.confirm))) return;
  try {
    await buttons[kind](button, button.dataset[kind]);
  } catch (refusal) {
    notify(refusal.message);
  }
});

$("questions").addEventListener("submit", (event) => {
  event.preventDefault();
  enterFaces(event.target);
});

$("composer").addEventListener("submit", async (event) => {
  event.preventDefault();
  const [box, kind] = [event.target.text, event.submitter.value];
  const text = box.value;
  const move = kind === "chat" ? { move: kind, text } : { move: "note", text, secret: kind === "secret" };
  if ((await play(move)) && box.value.startsWith(text)) box.value = box.value.slice(text.length);
});

$("composer").addEventListener("keydown", (event) => {
  // Safari ends a composition before its Enter arrives, and marks that only by this key code.
  const composing = event.isComposing || event.keyCode === 229;
  const sends = event.key === "Enter" && !event.shiftKey && !composing;
  if (sends && event.target.matches("textarea") && matchMedia("(pointer: fine)").matches) {
    event.preventDefault();
    $("composer").querySelector("button").click();
  }
});

$("fold").addEventListener("click", () => unfold($("fold").ariaExpanded !== "true"));
$("earlier").addEventListener("click", () => loadEarlier().catch(({ message }) => notify(message)));

listen(update);
ask("sit", { table, seat }).catch(() => {}); // Renews the cookie; `listen` reports any trouble.
