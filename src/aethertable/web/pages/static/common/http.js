// Talking to the server. Every failure becomes a Refusal with a sentence to show.

export const root = new URL(document.documentElement.dataset.root, location.href).href;

if (!HTMLFormElement.prototype.requestSubmit) {
  const textContent = "This browser is too old for Aethertable; Safari needs version 16 or later.";
  document.body.prepend(Object.assign(document.createElement("p"), { textContent, className: "warning" }));
}

export class Refusal extends Error {
  constructor({ code, message, remedy }) {
    super(message);
    Object.assign(this, { code, remedy });
  }
}

export const unreachable = () =>
  new Refusal({ code: "offline", message: "The table cannot be reached; check your connection." });

// With `json`, any other reply is taken to be a proxy's, such as a page for signing in to the Wi-Fi.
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

export function readReply(status, type, text, json) {
  const isJson = type === "application/json";
  const reply = isJson ? JSON.parse(text) : text;
  if (status < 300 && (isJson || !json)) return reply;
  if (reply?.code) throw new Refusal(reply);
  if (status !== 413) throw unreachable();
  throw new Refusal({ code: "too-large", message: "That is too large for this server's proxy." });
}
