// What is done with a draft: it is downloaded, starts a table, or is applied to its own table.

import { element, showRefusal } from "../common/dom.js";
import { request, root } from "../common/http.js";
import { parse } from "../common/patch.js";
import { randomKey } from "../common/storage.js";
import "../site/site_forms.js";
import { beginFrom, change, draft, setText } from "./draft.js";
import { ask, device, dialog, seat, showDialog, showTemplate, table } from "./server.js";

let reviewed; // The `text` under review, the table's `current` rules, its last move `seen`, and the `key` for applying.

const titleOf = () => document.querySelector("h1").textContent;

function asFile() {
  const { text, at } = draft();
  const stem = titleOf().replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "").slice(0, 60) || "game";
  return new File([text], `${stem}.toml`, { type: "application/toml", lastModified: at });
}

export function download() {
  const file = asFile();
  element("a", { href: URL.createObjectURL(file), download: file.name }).click();
}

export function newTable() {
  showTemplate("new-table");
  const form = dialog.querySelector("form");
  form.elements.name.value = titleOf();
  if (form.key) form.key.value = device.get("key") ?? "";
  form.addEventListener("formdata", ({ formData }) => formData.set("game_file", asFile()));
}

export async function review() {
  const { text, since } = draft();
  const { html, ...reply } = await request(`t/${table}/${seat}/workshop-review`, { text, since }, { json: true, seconds: 40 });
  reviewed = { ...reply, text, key: randomKey() };
  showDialog(parse(html));
}

const decisions = {
  // With `seen`, the move is refused if the rules have changed again since the review.
  async apply({ text, seen, key }) {
    const options = { headers: { "Idempotency-Key": key }, json: true, seconds: 40 };
    await request(`api/tables/${table}/moves?seat=${seat}`, { move: "change-rules", file: text, seen }, options);
    change((changing) => (changing.since = text));
    location.assign(`${root}t/${table}/${seat}`);
  },
  async merge({ text, current }) {
    const merged = await ask("merge", { text, since: draft().since, theirs: current });
    change((changing) => changing.text === text && (setText(changing, merged.text), (changing.since = current)));
    await review();
  },
  discard: ({ current }) => (change((changing) => beginFrom(changing, current)), dialog.close()),
};

dialog.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.id !== "review") return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const decision = event.submitter.value;
  try {
    await decisions[decision](reviewed);
  } catch (refusal) {
    if (decision === "apply" && refusal.code === "changed") await review().catch(() => {});
    showRefusal(dialog.querySelector("#form-footer .problem"), refusal);
  }
  form.ariaBusy = null;
});
