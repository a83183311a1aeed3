// The dock's cards on show, and its recap after days away. Both stay until they are put away.

import { $, pageData } from "../common/dom.js";
import { request } from "../common/http.js";
import { parse } from "../common/patch.js";
import { onOutboxChange, waitingItems } from "../network/outbox.js";
import { openDialog } from "../layout/dialog.js";
import { notify } from "../seat/notices.js";
import { drafts, seatPath } from "../seat/seat.js";

const BRIEF_SECONDS = 600; // A reload, or a glance at another app, is no absence.
const now = () => Date.now() / 1000;
// This seat has read up to move `seq`, at the time `at`. `since` is where it had read to before its last absence.
// The device stores this, because the server knows only the seat's last move.
const visit = { seq: 0, at: 0, since: 0, recap: false, putAway: [], ...drafts.get("visit") };
visit.seq = Math.max(visit.seq, pageData.lastSeq);
visit.at = Math.max(visit.at, pageData.lastAt);
const saveVisit = (values) => drafts.put("visit", Object.assign(visit, values));

export const lastRead = () => visit.since;

async function arrive() {
  const away = now() - visit.at;
  if (away > BRIEF_SECONDS) saveVisit({ since: visit.seq, recap: visit.recap || away > pageData.away });
  saveVisit({ at: now() });
  if (!visit.recap) return;
  $("recap").replaceChildren(parse(await request(seatPath("recap"), { docked: true })));
  $("recap").hidden = !visit.recap;
}

// A card that was shown on an earlier evening is in the recap and the Story.
const isPutAway = (card) => visit.putAway.includes(card.id) || now() - card.dataset.at > pageData.gap;

export function markCaughtUp() {
  const cards = [...$("shown").children];
  for (const card of cards) card.hidden = isPutAway(card);
  $("shown").hidden = cards.every((card) => card.hidden);
  if (document.hidden) return;
  const { rules } = $("heading").dataset;
  // The dock shows a change of rules only until the next move, and a sleeping phone misses that.
  const isMissed = visit.rules && visit.rules !== rules && !$("latest").querySelector(".rules-changed");
  if (isMissed && !visit.recap && !$("dialog").open) notify("The rules have changed.", ["Show", () => openDialog("recap")]);
  saveVisit({ seq: Number(pageData.seq), at: now(), rules });
}

function putRecapAway() {
  saveVisit({ recap: false });
  $("recap").hidden = true;
}

export function putAway(button) {
  const card = button.closest("#shown > *");
  if (!card) return putRecapAway();
  saveVisit({ putAway: [...visit.putAway.slice(-20), card.id] });
  markCaughtUp();
}

// A player who makes a move has caught up, and the move's result needs the room.
onOutboxChange(() => visit.recap && waitingItems().length && putRecapAway());

// Without a connection the recap waits for the next visit, and the menu has it meanwhile.
const arriveIfInSight = () => document.hidden || arrive().catch(() => {});
document.addEventListener("visibilitychange", () => (document.hidden ? saveVisit({ at: now() }) : arriveIfInSight()));
arriveIfInSight();
markCaughtUp();
