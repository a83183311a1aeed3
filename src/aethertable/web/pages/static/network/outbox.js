// The queue that sends every move once and in order, however bad the connection.
//
// An intent has a `move`, its idempotency `key`, the time `at` which it was made, a `label`, any typed `text`
// and any `form` draft. An intent with a `refusal` is not to be sent. Words that were set aside have no `move`.

import { isTemporary, request } from "../common/http.js";
import { randomKey } from "../common/storage.js";
import { hasLostAccess } from "../seat/access.js";
import { notify } from "../seat/notices.js";
import { apiPath, outboxStore, seatPath } from "../seat/seat.js";

const MINUTES_UNTIL_NOT_SENT = 5;

const callers = new Map(); // By an intent's key, the caller that waits to hear its outcome.
const listeners = [];
let intents = [];
let sending = false;
let wakeSender = () => {}; // Cuts short the sender's current wait.

export let lastFailure = ""; // Why the last try failed.
export const waiting = () => intents.filter((each) => !each.refusal);
export const unsent = () => intents.filter((each) => each.refusal);
export const onOutboxChange = (listener) => listeners.push(listener);
const tellListeners = () => listeners.forEach((listener) => listener());
const isWaiting = (intent) => intents.includes(intent) && !intent.refusal;
const save = (intent, changes) => outboxStore.put(intent.key, Object.assign(intent, changes));

// Takes on the intents that another tab of this seat has left behind.
function adoptStored() {
  const others = outboxStore.all().filter(({ key }) => !intents.some((each) => each.key === key));
  intents = [...intents, ...others].sort((one, other) => one.place - other.place);
  if (!others.length) return;
  tellListeners();
  sendAll();
}

const nextPlace = () => Math.max(Date.now(), ...intents.map((each) => each.place + 1));

// Keeps words that cannot be sent. Two tabs that give the same `name` and words keep one copy.
export function setAside(about, message, name = randomKey()) {
  adoptStored();
  const intent = { ...about, key: `aside ${name}`, place: nextPlace(), refusal: { code: "aside", message } };
  const namesake = intents.find(({ key }) => key === intent.key);
  if (namesake) return namesake.text === about.text || setAside(about, message);
  intents.push(intent);
  save(intent);
  tellListeners();
}

// Resolves to whether the move was made. A refused intent stays in the outbox,
// unless `showRefusal(refusal, intent)` returns true.
export function sendMove(move, about, showRefusal = () => false) {
  adoptStored();
  const intent = { ...about, move, key: `page-${randomKey()}`, at: Date.now(), place: nextPlace(), tries: 0, refusal: null, cancelled: false };
  intents.push(intent);
  save(intent);
  const ended = new Promise((resolve) => callers.set(intent.key, { resolve, showRefusal }));
  tellListeners();
  sendAll();
  return ended;
}

export function dropIntent(key, made = false) {
  const intent = intents.find((each) => each.key === key);
  if (made && intent?.cancelled) notify(`${intent.label} had already arrived, so it counts. Undo can take it back.`);
  intents = intents.filter((each) => each !== intent);
  outboxStore.drop(key);
  callers.get(key)?.resolve(made);
  callers.delete(key);
  tellListeners();
  wakeSender();
}

// A move that has been tried may have arrived, so the sender asks the server before dropping it.
export function cancelIntent(intent) {
  if (!intent.tries) return dropIntent(intent.key);
  save(intent, { cancelled: true });
  tellListeners();
  wakeSender();
}

// Called when the connection is back.
export const tryNow = () => lastFailure && wakeSender();

function refuse(intent, { code, message, remedy }) {
  const caller = callers.get(intent.key);
  if (intent.cancelled || caller?.showRefusal({ code, message, remedy }, intent)) return dropIntent(intent.key);
  save(intent, { refusal: { code, message, remedy } });
  caller?.resolve(false);
  callers.delete(intent.key);
  tellListeners();
}

async function deliver(intent, signal) {
  const { key, move, tries } = intent;
  if (intent.cancelled || Date.now() - intent.at > MINUTES_UNTIL_NOT_SENT * 60_000) {
    if (tries && (await request(seatPath("made"), { key }, { signal, json: true }))) return;
    throw { code: "stale", message: `It waited for over ${MINUTES_UNTIL_NOT_SENT} minutes.` };
  }
  save(intent, { tries: tries + 1 });
  // A large move on a slow line needs longer each time.
  const seconds = 4 * 2 ** Math.min(tries, 3);
  await request(apiPath("/moves"), move, { headers: { "Idempotency-Key": key }, seconds, signal, json: true });
}

const waitToRetry = (milliseconds) =>
  new Promise((resume) => {
    wakeSender = resume;
    setTimeout(resume, milliseconds);
  });

async function sendAll() {
  if (sending) return;
  sending = true;
  for (let failures = 0; waiting().length; ) {
    const [intent] = waiting();
    const giveUp = new AbortController();
    // The live connection can confirm a move before its reply comes. The next move need not wait for the reply.
    wakeSender = () => isWaiting(intent) || giveUp.abort();
    try {
      await deliver(intent, giveUp.signal);
      dropIntent(intent.key, true);
    } catch (refusal) {
      if (isWaiting(intent) && (isTemporary(refusal) || hasLostAccess(refusal))) {
        lastFailure = refusal.message;
        tellListeners();
        await waitToRetry(Math.min(250 * 2 ** failures++, 3_000));
        continue;
      }
      if (isWaiting(intent)) refuse(intent, refusal);
    }
    [failures, lastFailure] = [0, ""];
  }
  [sending, lastFailure] = [false, ""];
}

// Two tabs of one seat may both hold an intent. Its key makes the move count once.
outboxStore.onChange((key, intent) => {
  const own = intents.find((each) => each.key === key);
  if (!own) return;
  if (!intent) return dropIntent(key);
  own.cancelled ||= intent.cancelled;
  own.tries = Math.max(own.tries, intent.tries);
  if (intent.refusal && !own.refusal) refuse(own, intent.refusal);
  tellListeners();
});
addEventListener("online", tryNow);
addEventListener("focus", adoptStored);
adoptStored();
