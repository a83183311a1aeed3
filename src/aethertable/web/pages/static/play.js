// A move made with one tap.

import { send, unsent, waiting } from "./outbox.js";
import { $, notify } from "./seat.js";

const REMEDIES = { stand_in: "Stand in", override: "Override" };

// The label of the button that would let a refused move through, if this seat has one.
export const remedyOf = ({ remedy }) => (remedy !== "override" || "gm" in $("heading").dataset) && REMEDIES[remedy];

const meaning = (move) => JSON.stringify({ ...move, seen: undefined });

// Someone who taps again because nothing seems to happen means it once.
export const isWaiting = (move) => waiting().some((each) => meaning(each.move) === meaning(move));

export async function play(move, about) {
  // A refusal that comes at once, with nothing typed to lose, needs only a passing notice.
  function shows(refusal, { tries }) {
    if (about.text || tries > 1 || waiting().length > 1 || unsent().length) return false;
    const remedy = remedyOf(refusal);
    notify(refusal.message, remedy && [remedy, () => play({ ...move, [refusal.remedy]: true }, about)]);
    return true;
  }

  $("notice").replaceChildren();
  await send(move, about, shows);
}
