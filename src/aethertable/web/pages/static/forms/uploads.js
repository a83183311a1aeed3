// Files go ahead of their move, which then holds only their ids. They go on if their form is closed.

import { $ } from "../common/dom.js";
import { pause, request, sendFile } from "../common/http.js";
import { askBeforeLeaving } from "../seat/access.js";
import { apiPath } from "../seat/seat.js";

const MOST_TRIES = 8;
let underWay = 0;
askBeforeLeaving(() => underWay);

// A cut connection costs the file that was on its way, and not those that have arrived.
async function withRetries(attempt, report) {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (refusal) {
      if (!["offline", "rate"].includes(refusal.code) || tries === MOST_TRIES) throw refusal;
      if (refusal.code === "offline") report("The table cannot be reached. Trying again…");
      await pause(tries);
    }
  }
}

// `tell` takes a sentence, and the share of this file that is done. Sending it is the first half.
async function uploadOne(file, label, { option, most }, report) {
  if (file.size > most) throw { message: `“${file.name}” is over ${most / 2 ** 20} MB, the most that can be sent.` };
  const path = `${apiPath("/uploads")}&${new URLSearchParams({ option, name: file.name, wait: false })}`;
  const sending = (share) => report(`Sending ${label}…`, share / 2);
  sending(0);
  let reply = await withRetries(() => sendFile(path, file, sending), report);
  for (let polls = 1; !reply.ready; polls++) {
    const { upload, done, total } = reply;
    report(`Reading ${label}${total > 1 ? `: ${done} of its ${total} files` : "…"}`, 0.5 + (total ? done / total / 2 : 0));
    await pause(Math.min(polls / 10, 1));
    reply = await withRetries(() => request(apiPath(`/uploads/${upload}`), null, { method: "GET", json: true }), report);
  }
  return { upload: reply.upload, name: file.name };
}

// Gives those that were `sent`, and the `faults` of the rest. `show` is told each step, in words and as a share.
export async function sendFiles(files, limits, show) {
  const [sent, faults] = [[], []];
  underWay++;
  $("uploading").hidden = false;
  for (const [place, file] of files.entries()) {
    function report(words, share = 0) {
      $("uploading").value = (place + share) / files.length;
      show(words, $("uploading").value);
    }
    try {
      sent.push(await uploadOne(file, files.length > 1 ? `file ${place + 1} of ${files.length}` : file.name, limits, report));
    } catch ({ code, message }) {
      faults.push(message);
      if (code !== "offline") continue;
      const left = files.length - place - 1;
      faults.push(`“${file.name}” was not sent${left ? `, nor the ${left} after it` : ""}.`);
      break;
    }
  }
  $("uploading").hidden = !--underWay;
  return { sent, faults: faults.join("\n") };
}
