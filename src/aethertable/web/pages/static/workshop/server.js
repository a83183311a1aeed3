// Requests about the draft, and the page's dialog.

import { $, pageData } from "../common/dom.js";
import { request } from "../common/http.js";
import { openStore } from "../common/storage.js";

export const { table, seat } = pageData;
export const device = openStore("device");
export const dialog = $("dialog");

export function showDialog(content) {
  document.body.append($("notice"));
  dialog.replaceChildren(content);
  if (dialog.open) dialog.querySelector("[autofocus]")?.focus();
  else dialog.showModal();
}
dialog.addEventListener("close", () => document.body.append($("notice")));

export const showTemplate = (id) => showDialog($(id).content.cloneNode(true));

export async function ask(job, body) {
  const path = table ? `t/${table}/${seat}/workshop/${job}` : `workshop/${job}`;
  const headers = { "Aethertable-Key": encodeURIComponent(device.get("key") ?? "") };
  try {
    return await request(path, body, { headers, seconds: 40, json: job === "forms" || job === "merge" });
  } catch (refusal) {
    if (refusal.code === "bad-key" && !dialog.open) showTemplate("ask-key");
    throw refusal.code === "offline" ? { ...refusal, message: "The server cannot be reached." } : refusal;
  }
}

dialog.addEventListener("submit", (event) => {
  if (event.target.id !== "key") return;
  event.preventDefault();
  device.put("key", event.target.key.value);
  location.reload();
});

// Returns a function that runs `work` once at a time. A call during a run brings one more run.
export function oneAtATime(work) {
  let [running, again] = [null, false];
  async function run() {
    do {
      again = false;
      await work();
    } while (again);
  }
  return () => ((again = true), (running ??= run().finally(() => (running = null))));
}
