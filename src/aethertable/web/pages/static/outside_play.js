// The pages outside a table: opening, joining, claiming and importing.

import { readFields } from "./fields.js";
import { ask, root } from "./http.js";
import { parse } from "./patch.js";
import { newKey, shelf } from "./saved.js";

const WAITING = ["not-let-in", "offline"];

async function sit(table, token) {
  const { page } = await ask("sit", { table, token });
  return root + page;
}

async function onceLetIn(form, table, token) {
  const status = form.querySelector("[role=status]");
  for (; ; await new Promise((resume) => setTimeout(resume, 1_000))) {
    try {
      return await sit(table, token);
    } catch ({ code, message }) {
      const waits = WAITING.includes(code);
      if (status.textContent !== message) status.textContent = waits ? message : "";
      if (!waits) throw { message: code === "unauthorised" ? "You were not let in." : message };
    }
  }
}

// The host's own link carries the server's key, and this browser then gives it unasked.
const device = shelf("device");

function showKey() {
  const key = device.get("key");
  for (const input of document.querySelectorAll("[name=key]")) {
    input.value = key ?? "";
    input.closest("label")?.toggleAttribute("hidden", Boolean(key));
  }
  for (const each of document.querySelectorAll("[data-needs-key]")) each.hidden = !key;
}

function takeKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key) device.put("key", key);
  // It is a secret, so it does not stay in the address bar to be copied.
  if (key) history.replaceState(null, "", location.pathname);
  showKey();
}
addEventListener("hashchange", takeKey);
takeKey();

const secrets = {};

const forms = {
  async open(form, typed) {
    const { game, name, player, key } = typed;
    const settings = readFields(form);
    const example = "example" in typed;
    const { table, token } = await ask("api/tables", { game, name, player, key, settings, example });
    location.assign(await sit(table, token));
  },

  // The same secret gets the same seat, so a join whose reply was lost can be made again.
  async join(form, { invite, player, ask: asking }) {
    const table = form.dataset.join;
    const [saved, name] = [shelf(table, "joining"), player.trim().toLowerCase()];
    const secret = (secrets[name] ??= saved.get(name) ?? newKey());
    saved.put(name, secret);
    const { token } = await ask(`api/tables/${table}/seats`, { invite, player, secret, ask: asking !== undefined });
    const page = await onceLetIn(form, table, token);
    saved.clear();
    delete secrets[name];
    location.assign(page);
  },

  async claim(form) {
    const [token, move] = location.hash.slice(1).split("/");
    const page = await sit(form.dataset.claim, token);
    if (move) shelf(form.dataset.claim, "claiming").put("form", move);
    location.replace(page);
  },

  async import(form, { file, key = "" }) {
    const headers = { "Aethertable-Key": encodeURIComponent(key) };
    const { table, seats, complete } = await ask("api/imports", file, { headers, seconds: 300 });
    const list = document.getElementById("imported");
    const tokens = seats.map(({ token }) => token);
    list.append(parse(await ask(`t/${table}/links`, { at: root, tokens }, { seconds: 60 })));
    document.getElementById("incomplete").hidden = complete;
    [form.hidden, list.hidden] = [true, false];
  },
};

document.addEventListener("submit", async (event) => {
  const form = event.target;
  const kind = Object.keys(forms).find((name) => name in form.dataset);
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  form.querySelector(".problem").textContent = "";
  form.querySelector("[name=ask]")?.setAttribute("hidden", "");
  try {
    // Safari's `FormData` takes the button that was pressed only from 16.4.
    const pressed = event.submitter?.name ? { [event.submitter.name]: "" } : {};
    await forms[kind](form, { ...Object.fromEntries(new FormData(form)), ...pressed });
  } catch (refusal) {
    if (refusal.code === "bad-key" && device.get("key")) device.drop("key"), showKey();
    form.querySelector(".problem").textContent = refusal.message;
    form.querySelector("[name=ask]")?.toggleAttribute("hidden", refusal.remedy !== "ask");
    form.ariaBusy = null;
  }
});

// Going back restores the page as it was left, in the middle of being sent.
addEventListener("pageshow", () => [...document.forms].forEach((form) => (form.ariaBusy = null)));

document.querySelector("[data-print]")?.addEventListener("click", () => print());
// Opening another seat's link in the same tab changes only the fragment, and loads nothing.
const claim = () => document.querySelector("[data-claim]")?.requestSubmit();
addEventListener("hashchange", claim);
claim();
