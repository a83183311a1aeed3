// The strip of party members, and jumping from it or from the guide to a place on the page.

import { $ } from "../common/dom.js";
import { openDialog } from "../layout/dialog.js";
import { showPanel, showTab } from "../layout/tabs.js";
import { drafts } from "../seat/seat.js";

function expandParty(expanded) {
  $("overview").ariaExpanded = String(expanded);
}

export function goTo({ dataset }, place) {
  if (place === "invite") return openDialog("invite");
  if (place === "notebook") return showTab("notebook");
  expandParty(false);
  const panel = $(place === "start" ? place : `p-${place}`);
  showPanel(panel);
  const section = panel.querySelector(`.section[data-about="${dataset.about}"]`);
  if (section?.matches("details")) section.open = true;
  section?.scrollIntoView();
}

// Tapping a track in the header goes to the table's first panel, where the track can be changed.
$("head").addEventListener("click", ({ target }) => target.closest(".watched") && showPanel($("board").querySelector(".panel")));

$("overview").addEventListener("click", () => {
  const expanded = $("overview").ariaExpanded !== "true";
  expandParty(expanded);
  drafts.put("overview", expanded);
});
// By default the strip is expanded only for a GM with no character, who has the room.
expandParty(drafts.get("overview") ?? ("gm" in $("heading").dataset && Boolean($("start"))));
