// Showing the outbox: what waits, and what was not sent.

import { close, show } from "./dialog.js";
import { setBox } from "./drafts.js";
import { keepAsDraft, openForm } from "./form.js";
import { cancel, drop, send, trouble, unsent, waiting, watch } from "./outbox.js";
import { remedyOf } from "./play.js";
import { $, button, element } from "./seat.js";

const FINAL = ["changed", "already-answered", "not-open", "no-change"]; // Trying the same again cannot help.

const said = ({ label, text }) => (text ? `${label}: “${text}”` : label);

function card(intent, heading, why, buttons) {
  const card = element("div", "", "intent");
  const row = element("div", "", "row");
  row.append(...buttons.filter(Boolean).map(([label, act]) => button(label, act)));
  card.append(element("b", `${heading}: ${intent.label}`));
  if (intent.text) card.append(Object.assign(element("p", intent.text, "prose"), { dir: "auto", tabIndex: 0 }));
  card.append(element("p", why, "hint"), row);
  return card;
}

function compose(text) {
  const box = $("composer").text;
  setBox(box, `${text}\n${box.value}`.trim());
  document.querySelector("nav [data-tab=story]").click();
  box.focus();
}

function unsentCard(intent) {
  const { key, move, refusal, form, composed } = intent;
  const again = (added) => () => (drop(key), send({ ...move, ...added }, intent));
  const remedy = remedyOf(refusal);
  const edit = async () => (await openForm(form.settled, form)) && drop(key);
  return card(intent, "Not sent", refusal.message, [
    remedy && [remedy, again({ [refusal.remedy]: true })],
    !remedy && !FINAL.includes(refusal.code) && [refusal.code === "stale" ? "Send now" : "Try again", again({})],
    form && ["Change", edit],
    composed && ["Change", () => (compose(intent.text), drop(key))],
    ["Discard", () => drop(key)],
  ]);
}

function waitingCard(intent) {
  if (intent.cancelled) return card(intent, "Cancelling", "It still counts if it has already arrived.", []);
  return card(intent, "Waiting", trouble, [["Cancel", () => (intent.form && intent.text && keepAsDraft(intent.form), cancel(intent))]]);
}

// A question that has its answer on the way takes no other.
export function markAnswered() {
  const answered = waiting().map(({ move }) => `q-${move.question}`);
  for (const question of $("questions").children) question.inert = answered.includes(question.id);
}

// Cards are made again only when they differ, so that no button goes from under a finger.
function fill(container, intents, asCard) {
  const signature = intents.map(({ key, cancelled }) => `${key} ${cancelled}`).join();
  if (container.dataset.holds !== signature) container.replaceChildren(...intents.map(asCard));
  container.dataset.holds = signature;
}

function draw() {
  const all = waiting();
  $("waiting").hidden = !all.length;
  $("waiting").textContent = `${all.length > 1 ? `${all.length} waiting` : "Waiting"}: ${all.map(said).join(", ").slice(0, 200)}`;
  if ($("dialog").open && $("queue")) all.length ? fill($("queue"), all, waitingCard) : close();
  fill($("unsent"), unsent(), unsentCard);
  markAnswered();
}

$("waiting").addEventListener("click", () => {
  show($("outbox").content.cloneNode(true));
  draw();
});
watch(draw);
draw();
