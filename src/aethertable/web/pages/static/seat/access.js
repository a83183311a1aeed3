// How a page ends: when its seat is taken from it, and when it holds what a reload would lose.

import { request, root } from "../common/http.js";
import { unstored } from "../common/storage.js";
import { notify } from "./notices.js";
import { apiPath, seatStore, table } from "./seat.js";
import { saveUnsentWork, unsentWork } from "./unsent_work.js";

const RENEWAL_SECONDS = 20;

export const hasLostAccess = ({ code }) => code === "unauthorised" || code === "no-table";

// For a moment, every tab of this device holds a token that it has itself just replaced.
export const isRenewing = () => Date.now() - seatStore.get("renewing") < RENEWAL_SECONDS * 1000;

export async function signOutOthers() {
  seatStore.put("renewing", Date.now());
  const { token } = await request(apiPath("/links"), { replace: true });
  await request("sit", { table, token });
  // A request that left with the old token may still be on its way back.
  seatStore.put("renewing", Date.now() - (RENEWAL_SECONDS - 2) * 1000);
  location.reload();
}

let hasLeft = false;
let deleting = false;

// The front page has the bin.
export async function deleteTable(erase) {
  deleting = true;
  try {
    await request(`${apiPath()}&erase=${erase}`, {}, { method: "DELETE" });
    leaveTable({ code: erase ? "erased" : "no-table" });
  } finally {
    deleting = false;
  }
}

// The reload ends every script, with all that it holds, and the server's page then says why.
export function leaveTable({ code }) {
  if (hasLeft) return;
  hasLeft = true;
  saveUnsentWork();
  // Only the next page knows whether a table that is gone can come back.
  if (code !== "no-table") seatStore.clear();
  document.querySelector("dialog")?.close();
  document.title = "Aethertable";
  document.body.hidden = true;
  if (deleting) location.replace(root);
  else location.reload();
}

const hasUnsentWork = ({ words, taps } = unsentWork()) => words.length + taps > 0;

// The browser asks before the page goes, for as long as `isAtStake()`.
export const askBeforeLeaving = (isAtStake) =>
  addEventListener("beforeunload", (event) => !hasLeft && isAtStake() && event.preventDefault());

askBeforeLeaving(() => unstored.size && hasUnsentWork());

let warned = false;
addEventListener("unstored", () => {
  if (warned || !hasUnsentWork()) return;
  warned = true;
  notify("This browser's storage is full or turned off. Until it is sent, what you type lasts only while this page is open.");
});
