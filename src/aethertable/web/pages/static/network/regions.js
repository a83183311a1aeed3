// The parts of a page that the server draws, and how a message changes them.

import { arrange, edited } from "../common/patch.js";
import { $ } from "../seat/seat.js";

const order = {}; // The ids of the regions in each part of the page.
let held = new Map(); // The HTML of each, as it was sent. Changes come as edits to that.

// Gives the regions that are new.
export function redraw({ entries = {}, drawn = {}, order: reordered }) {
  const sources = new Map([...held, ...Object.entries(entries).map(([seq, html]) => [`e-${seq}`, html])]);
  const whole = (change) => (typeof change === "string" ? change : edited(sources.get(change[0]), change.slice(1)));
  const changed = new Map(Object.entries(drawn).map(([id, change]) => [id, whole(change)]));
  Object.assign(order, reordered);
  held = new Map(Object.values(order).flat().map((id) => [id, changed.get(id) ?? held.get(id)]));
  return Object.entries(order).flatMap(([part, ids]) => arrange($(part), ids, changed));
}
