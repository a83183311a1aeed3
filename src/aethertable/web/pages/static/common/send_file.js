// Sending a file, with word of how far it has got. `fetch` cannot tell that.

import { readReply, root, unreachable } from "./http.js";

const STALLED_SECONDS = 60;

// `onProgress` is given the share that has gone. Once all has, the reply may take `seconds`.
export function sendFile(path, file, onProgress, { headers = {}, seconds = STALLED_SECONDS } = {}) {
  const request = new XMLHttpRequest();
  let timer;
  const giveUpIn = (wait) => (clearTimeout(timer), (timer = setTimeout(() => request.abort(), wait * 1000)));
  request.upload.onprogress = ({ loaded, total }) => {
    giveUpIn(loaded < total ? STALLED_SECONDS : seconds);
    onProgress(total ? loaded / total : 1);
  };
  request.open("POST", root + path);
  for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
  const ended = new Promise((resolve) => (request.onloadend = resolve));
  giveUpIn(STALLED_SECONDS);
  request.send(file);
  return ended.then(() => {
    clearTimeout(timer);
    if (!request.status) throw unreachable();
    return readReply(request.status, request.getResponseHeader("Content-Type"), request.responseText, true);
  });
}
