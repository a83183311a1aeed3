// A view that is fetched only while it is in sight, and is not sent with every move.

import { pageData } from "../common/dom.js";
import { request } from "../common/http.js";
import { parse } from "../common/patch.js";
import { notify } from "../seat/notices.js";
import { seatPath } from "../seat/seat.js";

export const PAGE_SIZE = 40; // How many items of a long list are asked for at first.

// `nextRequest()` returns a path and a body, or nothing while the view is out of sight.
// `draw(element, isNew)` gets each reply. `isNew` is true for the first reply after `open`.
export function lazyView(nextRequest, draw) {
  let [latestRequest, busy, stale, isNew] = [0, false, false, true];

  async function load() {
    const [requestNumber, wanted] = [++latestRequest, nextRequest()];
    [busy, stale] = [Boolean(wanted), false];
    if (!wanted) return;
    if (isNew) pageData.loading = "";
    try {
      const html = await request(seatPath(wanted[0]), wanted[1]);
      if (requestNumber !== latestRequest) return;
      const wasNew = isNew;
      isNew = false;
      draw(parse(html).firstElementChild, wasNew);
    } catch (refusal) {
      if (requestNumber === latestRequest && isNew) notify(refusal.message);
    } finally {
      if (requestNumber === latestRequest) {
        delete pageData.loading;
        busy = false;
        if (stale) load();
      }
    }
  }

  return {
    open: () => ((isNew = true), delete pageData.loading, load()),
    // However fast the table moves, one request is under way at a time.
    refresh: () => (busy ? (stale = true) : load()),
  };
}
