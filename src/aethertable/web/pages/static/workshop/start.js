// The page from which a game is started: it lists this device's drafts, and opens a file as a new one.

import { $, button, element } from "../common/dom.js";
import { randomKey, unstored } from "../common/storage.js";
import { readGameFile } from "../site/site_forms.js";
import { drafts, newDraft } from "./drafts.js";

function cardOf({ name, title, at }) {
  const [, table] = name.split("table ");
  const words = title || "A game with no name";
  const link = element("a", { href: `workshop?${new URLSearchParams(table ? { table } : { draft: name })}`, dir: "auto" });
  const when = new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  link.append(element("b", { textContent: words }), element("small", { textContent: table ? `For a table · ${when}` : when }));
  const remove = button("Delete", () => confirm(`Delete the draft of ${words}, for good?`) && (drafts.drop(name), listDrafts()));
  const card = element("div", { className: "card draft-card" });
  card.append(link, Object.assign(remove, { className: "quiet small", ariaLabel: `Delete the draft of ${words}` }));
  return card;
}

function listDrafts() {
  const all = drafts.all().filter(({ name, text, since }) => !name.startsWith("table ") || text !== since);
  $("drafts").hidden = !all.length;
  $("drafts").lastElementChild.replaceChildren(...all.sort((one, other) => other.at - one.at).map(cardOf));
}
addEventListener("pageshow", listDrafts);
listDrafts();

$("file").addEventListener("change", async ({ target }) => {
  try {
    const [name, [file]] = [randomKey().slice(0, 8), target.files];
    const text = (await readGameFile(file)).replace(/\r\n?/g, "\n");
    drafts.put(name, { ...newDraft(name, text), title: file.name, at: Date.now() });
    if (unstored.size) throw (drafts.drop(name), { message: "This browser has no room for another draft; delete one." });
    location.assign(`workshop?draft=${name}`);
  } catch ({ message }) {
    $("file-fault").textContent = message;
  }
  target.value = "";
});
