// A part of the page that is asked for while it is in sight, and not sent with every move.

import { ask } from "../common/http.js";
import { parse } from "../common/patch.js";
import { here, notify } from "../seat/seat.js";

// `request()` gives a path and a body, or nothing while the part is out of sight.
// `draw(element, isNew)` gets each reply, and whether it is of another view than the last.
export function fetching(request, draw) {
  let [asked, busy, stale, isNew] = [0, false, false, true];

  async function fetchIt() {
    const [turn, wanted] = [++asked, request()];
    [busy, stale] = [Boolean(wanted), false];
    if (!wanted) return;
    if (isNew) document.body.dataset.loading = "";
    try {
      const html = await ask(here(wanted[0]), wanted[1]);
      if (turn !== asked) return;
      const wasNew = isNew;
      isNew = false;
      draw(parse(html).firstElementChild, wasNew);
    } catch (refusal) {
      if (turn === asked && isNew) notify(refusal.message);
    } finally {
      if (turn === asked) {
        delete document.body.dataset.loading;
        busy = false;
        if (stale) fetchIt();
      }
    }
  }

  return {
    open: () => ((isNew = true), delete document.body.dataset.loading, fetchIt()),
    // However fast the table moves, one request is under way at a time.
    refresh: () => (busy ? (stale = true) : fetchIt()),
  };
}
