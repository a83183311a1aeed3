// Requests to the server. A failure throws a refusal: a `code`, a `message` to show, and perhaps a `remedy`.

import { element } from "./dom.js";

export const root = new URL(document.documentElement.dataset.root, location.href).href;
const STALLED_SECONDS = 60;

if (!HTMLFormElement.prototype.requestSubmit) {
  const textContent = "This browser is too old for Aethertable; Safari needs version 16 or later.";
  document.body.prepend(element("p", { textContent, className: "warning" }));
}

const unreachable = () => ({ code: "offline", message: "The table cannot be reached; check your connection." });
export const isTemporary = ({ code }) => ["offline", "storage", "rate"].includes(code);
export const pause = (seconds) => new Promise((resume) => setTimeout(resume, seconds * 1000));

// With `json`, a reply of another type counts as being offline: it may be a Wi-Fi sign-in page.
export async function request(path, body = {}, { method = "POST", headers = {}, seconds = 8, signal, json } = {}) {
  let response, text;
  // Safari has `AbortSignal.timeout` only from 16.4.
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), seconds * 1000);
  signal?.addEventListener("abort", () => controller.abort());
  try {
    response = await fetch(root + path, {
      method,
      headers: { "Content-Type": "application/json", ...headers },
      body: method === "GET" ? null : JSON.stringify(body),
      signal: controller.signal,
    });
    text = await response.text();
  } catch {
    throw unreachable();
  } finally {
    clearTimeout(timer);
  }
  return readReply(response.status, response.headers.get("Content-Type"), text, json);
}

function readReply(status, type, text, json) {
  const isJson = type === "application/json";
  const reply = isJson ? JSON.parse(text) : text;
  if (status < 300 && (isJson || !json)) return reply;
  if (reply?.code) throw reply;
  if (status !== 413) throw unreachable();
  throw { code: "too-large", message: "That is too large for this server's proxy." };
}

// Uploads a file and reports the share sent, which `fetch` cannot do. The reply may then take `seconds`.
export async function sendFile(path, file, onProgress, { headers = {}, seconds = STALLED_SECONDS } = {}) {
  const xhr = new XMLHttpRequest();
  let timer;
  const giveUpIn = (wait) => (clearTimeout(timer), (timer = setTimeout(() => xhr.abort(), wait * 1000)));
  xhr.upload.onprogress = ({ loaded, total }) => {
    giveUpIn(loaded < total ? STALLED_SECONDS : seconds);
    onProgress(total ? loaded / total : 1);
  };
  xhr.open("POST", root + path);
  for (const [name, value] of Object.entries(headers)) xhr.setRequestHeader(name, value);
  giveUpIn(STALLED_SECONDS);
  xhr.send(file);
  await new Promise((resolve) => (xhr.onloadend = resolve));
  clearTimeout(timer);
  if (!xhr.status) throw unreachable();
  return readReply(xhr.status, xhr.getResponseHeader("Content-Type"), xhr.responseText, true);
}
