// A watcher's page, for a television. It makes no moves.

import { $ } from "../common/dom.js";
import { request, root } from "../common/http.js";
import { parse } from "../common/patch.js";
import { listen } from "../network/live.js";
import { redraw } from "../network/regions.js";
import { seatPath } from "../seat/seat.js";

const INVITE_SECONDS = 60;

// Nobody can scroll a television, so contents that overflow a box are shrunk.
function fit() {
  for (const box of [$("members"), $("result"), $("tracks"), ...$("shown").children])
    for (let size = 1; size > 0.4; size -= 0.08) {
      box.style.setProperty("--fit", size);
      if (box.scrollHeight <= box.clientHeight + 1) break;
    }
}

function update(message) {
  redraw(message);
  document.title = `${$("heading").dataset.name} · Aethertable`;
  fit();
}

// The QR code goes once the invite is replaced. With no connection, the last code stays.
async function showInvite() {
  const html = await request(seatPath("code"), { at: root }).catch(() => null);
  if (html !== null) $("invite").replaceChildren(parse(html));
  fit();
}

const stayAwake = () => navigator.wakeLock?.request().catch(() => {});

document.addEventListener("visibilitychange", stayAwake);
addEventListener("resize", fit);
setInterval(showInvite, INVITE_SECONDS * 1000);
listen(update);
showInvite();
stayAwake();
