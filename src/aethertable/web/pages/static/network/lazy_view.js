// A part of the page that is asked for while it is in sight, and not sent with every move.

import { request } from "../common/http.js";
import { parse } from "../common/patch.js";
import { notify, seatPath } from "../seat/seat.js";

// `request()` gives a path and a body, or nothing while the part is out of sight.
// `draw(element, isNew)` gets each reply, and whether it is of another view than the last.
export function lazyView(nextRequest, draw) {
  let [latestTurn, busy, stale, isNew] = [0, false, false, true];

  async function load() {
    const [turn, wanted] = [++latestTurn, nextRequest()];
    [busy, stale] = [Boolean(wanted), false];
    if (!wanted) return;
    if (isNew) document.body.dataset.loading = "";
    try {
      const html = await request(seatPath(wanted[0]), wanted[1]);
      if (turn !== latestTurn) return;
      const wasNew = isNew;
      isNew = false;
      draw(parse(html).firstElementChild, wasNew);
    } catch (refusal) {
      if (turn === latestTurn && isNew) notify(refusal.message);
    } finally {
      if (turn === latestTurn) {
        delete document.body.dataset.loading;
        busy = false;
        if (stale) load();
      }
    }
  }

  return {
    open: () => ((isNew = true), delete document.body.dataset.loading, load()),
    // However fast the table moves, one request is under way at a time.
    refresh: () => (busy ? (stale = true) : load()),
  };
}
