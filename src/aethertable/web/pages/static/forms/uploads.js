// Uploads a form's files ahead of its move, which holds only their ids. Uploads go on if the form is closed.

import { $ } from "../common/dom.js";
import { pause, request, sendFile } from "../common/http.js";
import { askBeforeLeaving } from "../seat/access.js";
import { apiPath } from "../seat/seat.js";

const MOST_TRIES = 8;
let underWay = 0;
askBeforeLeaving(() => underWay);

// Only the file that was on its way is sent again after a cut connection.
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

// `report` takes a sentence and the share of this file that is done. Sending counts as the first half.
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

// Returns the files that were `sent`, and the `faults` of the rest. `show` gets a sentence and the share done.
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
