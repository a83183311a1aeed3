// Losing or giving up a seat, and warning before unsent work is lost.

import { request, root } from "../common/http.js";
import { unstored } from "../common/storage.js";
import { notify } from "./notices.js";
import { apiPath, seatStore, table } from "./seat.js";
import { saveUnsentWork, unsentWork } from "./unsent_work.js";

const RENEWAL_SECONDS = 20;

export const hasLostAccess = ({ code }) => code === "unauthorised" || code === "no-table";

// Just after `signOutOthers`, this device's tabs briefly hold the replaced token, and are refused.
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

// Deletes the table and goes to the front page, which shows the bin.
export async function deleteTable(erase) {
  deleting = true;
  try {
    await request(`${apiPath()}&erase=${erase}`, {}, { method: "DELETE" });
    leaveTable({ code: erase ? "erased" : "no-table" });
  } finally {
    deleting = false;
  }
}

// Blanks the page and reloads it. That wipes the scripts' memory, and the server's page gives the reason.
export function leaveTable({ code }) {
  if (hasLeft) return;
  hasLeft = true;
  saveUnsentWork();
  // A deleted table may be in the bin, which only the next page knows.
  if (code !== "no-table") seatStore.clear();
  document.querySelector("dialog")?.close();
  document.title = "Aethertable";
  document.body.hidden = true;
  if (deleting) location.replace(root);
  else location.reload();
}

const hasUnsentWork = ({ words, taps } = unsentWork()) => words.length + taps > 0;

// Makes the browser ask before leaving the page, while `isAtStake()` is true.
export const askBeforeLeaving = (isAtStake) =>
  addEventListener("beforeunload", (event) => !hasLeft && isAtStake() && event.preventDefault());

askBeforeLeaving(() => unstored.size && hasUnsentWork());

let warned = false;
addEventListener("unstored", () => {
  if (warned || !hasUnsentWork()) return;
  warned = true;
  notify("This browser's storage is full or turned off. Until it is sent, what you type lasts only while this page is open.");
});
