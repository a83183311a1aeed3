// Files go ahead of their move, which then holds only their ids.
import { writeFiles } from "./fields.js";
import { ask } from "./http.js";
import { api, element } from "./seat.js";

let sending = Promise.resolve();
export const allSent = () => sending;

async function send(file, { option, most }) {
  if (file.size > most) throw { message: `“${file.name}” is over ${most / 2 ** 20} MB, the most that can be sent.` };
  const query = new URLSearchParams({ option, name: file.name });
  const { upload } = await ask(`${api("/uploads")}&${query}`, file, { seconds: 900, json: true });
  return { upload, name: file.name };
}

async function sendAll(field, files) {
  const [status, faults, held] = ["[data-status]", "[data-faults]", "[name]"].map((each) => field.querySelector(each));
  const sent = [];
  faults.textContent = "";
  field.dataset.sending = "";
  field.querySelector("img")?.remove();
  for (const [place, file] of files.entries()) {
    if (!field.isConnected) return;
    status.textContent = files.length > 1 ? `Sending ${place + 1} of ${files.length}…` : `Sending ${file.name}…`;
    try {
      sent.push(await send(file, field.dataset));
    } catch ({ code, message }) {
      faults.textContent = `${faults.textContent}\n${message}`.trim();
      if (code === "offline") break;
    }
  }
  delete field.dataset.sending;
  if (field.dataset.option === "picture" && sent.length)
    field.append(Object.assign(element("img", "", "chosen-picture"), { src: URL.createObjectURL(files[0]), alt: "" }));
  writeFiles(field, sent.length ? sent : null);
  held.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("change", ({ target }) => {
  const field = target.closest("[data-kind=files]");
  if (!field || !target.files.length) return;
  const files = [...target.files];
  // So that the same file can be chosen again once it is mended.
  target.value = "";
  sending = sending.then(() => sendAll(field, files));
});
