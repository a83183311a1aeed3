// The party at a glance, and going from there or from the guide to a place on the page.

import { openDialog } from "./dialog.js";
import { drafts } from "./drafts.js";
import { $ } from "./seat.js";
import { showPanel, showTab } from "./tabs.js";

function showNumbers(all) {
  $("overview").ariaExpanded = String(all);
}

export function go(_, place) {
  if (place === "invite") return openDialog("invite");
  if (place === "notebook") return showTab("notebook");
  showNumbers(false);
  showPanel($(place === "start" ? place : `p-${place}`));
}

$("overview").addEventListener("click", () => {
  showNumbers($("overview").ariaExpanded !== "true");
  drafts.put("overview", $("overview").ariaExpanded === "true");
});
// A GM who plays nobody has the room for it.
showNumbers(drafts.get("overview") ?? ("gm" in $("heading").dataset && Boolean($("start"))));
