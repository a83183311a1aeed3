// What is put in the dock until it is put away: a card on show, and a recap after days away.

import { ask } from "../common/http.js";
import { parse } from "../common/patch.js";
import { waiting, watch } from "../network/outbox.js";
import { $, drafts, here } from "../seat/seat.js";

const BRIEF_SECONDS = 600; // A reload, or a glance at another app, is no absence.
const has = document.body.dataset;
const now = () => Date.now() / 1000;
// How far this seat had read, and when. The server knows only of its last move.
const visit = { seq: 0, at: 0, since: 0, recap: false, putAway: [], ...drafts.get("visit") };
visit.seq = Math.max(visit.seq, has.lastSeq);
visit.at = Math.max(visit.at, has.lastAt);
const keep = (values) => drafts.put("visit", Object.assign(visit, values));

export const lastRead = () => visit.since;

async function arrive() {
  const away = now() - visit.at;
  if (away > BRIEF_SECONDS) keep({ since: visit.seq, recap: visit.recap || away > has.away });
  keep({ at: now() });
  if (!visit.recap) return;
  $("recap").replaceChildren(parse(await ask(here("recap"), { docked: true })));
  $("recap").hidden = !visit.recap;
}

// A card that was shown on an earlier evening is in the recap and the Story.
const isPutAway = (card) => visit.putAway.includes(card.id) || now() - card.dataset.at > has.gap;

export function stillHere() {
  const cards = [...$("shown").children];
  for (const card of cards) card.hidden = isPutAway(card);
  $("shown").hidden = cards.every((card) => card.hidden);
  if (!document.hidden) keep({ seq: Number(has.seq), at: now() });
}

function putRecapAway() {
  keep({ recap: false });
  $("recap").hidden = true;
}

export function putAway(button) {
  const card = button.closest("#shown > *");
  if (!card) return putRecapAway();
  keep({ putAway: [...visit.putAway.slice(-20), card.id] });
  stillHere();
}

// Whoever makes a move has caught up, and its result needs the room.
watch(() => visit.recap && waiting().length && putRecapAway());

// Without a connection the recap waits for the next visit, and the menu has it meanwhile.
const arriveIfInSight = () => document.hidden || arrive().catch(() => {});
document.addEventListener("visibilitychange", () => (document.hidden ? keep({ at: now() }) : arriveIfInSight()));
arriveIfInSight();
stillHere();
