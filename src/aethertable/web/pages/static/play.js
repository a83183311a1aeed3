// Sending a move exactly once, however bad the connection.

import { ask } from "./http.js";
import { $, api, notify } from "./seat.js";

const TRIES = 4;
const REMEDIES = { stand_in: "Stand in", override: "Override" };

// A move whose fate is unknown keeps its key and its body, so trying again cannot apply it twice.
const unsure = new Map();
const sending = new Map();

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const pause = (seconds) => new Promise((resume) => setTimeout(resume, seconds * 1000));

async function deliver(meant, text) {
  const { key, move } = unsure.get(text) ?? { key: newKey(), move: meant };
  unsure.clear();
  for (let tried = 1; ; tried++) {
    try {
      return await ask(api("/moves"), move, { headers: { "Idempotency-Key": key } });
    } catch (refusal) {
      if (refusal.code !== "offline") throw refusal;
      if (tried === TRIES) {
        unsure.set(text, { key, move });
        throw refusal;
      }
      await pause(tried / 2);
    }
  }
}

export function send(move) {
  const text = JSON.stringify({ ...move, seen: undefined });
  if (!sending.has(text)) sending.set(text, deliver(move, text).finally(() => sending.delete(text)));
  return sending.get(text);
}

// Says whether the move was made. A refusal is shown, with its remedy if this seat has one.
export async function play(move) {
  try {
    await send(move);
    $("notice").replaceChildren();
    return true;
  } catch ({ message, remedy }) {
    const usable = REMEDIES[remedy] && (remedy !== "override" || "gm" in $("heading").dataset);
    notify(message, usable && [REMEDIES[remedy], () => play({ ...move, [remedy]: true })]);
    return false;
  }
}
