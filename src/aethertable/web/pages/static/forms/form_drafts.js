// Drafts of the forms that were not sent.
//
// A draft has its form's `settled` options and `label`, the `touched` values, the last move `seen`, its `text`,
// and the `fresh` lines that the player added. It is `typed` if it holds words or files.

import { $, element } from "../common/dom.js";
import { request } from "../common/http.js";
import { setAside } from "../network/outbox.js";
import { drafts, seatPath } from "../seat/seat.js";

export const draftName = (settled) => `form ${JSON.stringify(settled)}`;
export const draftOf = (settled) => drafts.get(draftName(settled));
export const putDraft = (draft) => drafts.put(draftName(draft.settled), draft);
export const dropDraft = (settled) => drafts.drop(draftName(settled));
const typedDrafts = () => drafts.all().filter(({ typed, label }) => typed && label);

// Moves a draft to the tray of unsent moves. `gone` means that its form can no longer be opened.
export function setDraftAside(draft, why, gone = false) {
  dropDraft(draft.settled);
  setAside({ label: draft.label, text: draft.text, form: draft, gone }, why, draftName(draft.settled));
}

// A form has only one draft, so typed words are set aside before another draft replaces them.
export function displaceDraft(settled) {
  const draft = draftOf(settled);
  if (draft?.typed) setDraftAside(draft, "Its form is in use for something else.");
}

const isInUse = ({ settled }) => $("dialog").open && draftName(settled) === draftName(history.state?.settled);
const idleDrafts = () => typedDrafts().filter((draft) => !isInUse(draft));
let checking;

// The form of a removed card or a closed question can never be opened again, so its draft is set aside.
export function setAsideOrphans() {
  if (checking || !idleDrafts().length) return;
  checking = setTimeout(async () => {
    checking = null;
    const forms = idleDrafts().map(({ settled }) => settled);
    const gone = await request(seatPath("gone"), { forms }, { json: true }).catch(() => []);
    for (const draft of idleDrafts())
      if (gone.some((index) => draftName(forms[index]) === draftName(draft.settled)))
        setDraftAside(draft, "What it was for has been closed or removed.", true);
  }, 1_000);
}

// Lists the drafts in the menu, since the button that opened a form may be hard to find again.
export function listDrafts() {
  if (!$("unfinished")) return;
  const buttons = typedDrafts().map(({ settled, label, text }) => {
    const button = element("button");
    button.append(element("b", { textContent: label }), " ", element("small", { textContent: text.slice(0, 60) }));
    button.dataset.form = JSON.stringify(settled);
    return button;
  });
  $("unfinished").hidden = !buttons.length;
  $("unfinished").querySelector(".choices").replaceChildren(...buttons);
}

$("dialog").addEventListener("close", setAsideOrphans);
