// The tabs. A phone shows one at a time. A laptop shows all, but only one of Table and Notebook.

import { $, pageData } from "../common/dom.js";
import { drafts } from "../seat/seat.js";

const listeners = [];
export const onTabChange = (listener) => listeners.push(listener);
export const isShown = (id) => $(id).offsetParent !== null;

export function showTab(name) {
  pageData.tab = name;
  if (name === "board" || name === "notebook") pageData.middle = name;
  drafts.put("tab", name);
  for (const tab of document.querySelectorAll("nav [data-tab]")) tab.ariaCurrent = tab.dataset.tab === name ? "true" : null;
  if (name === "story") $("unread").hidden = true;
  for (const listener of listeners) listener();
}

export function showPanel(panel) {
  showTab(panel.closest(".column").id);
  panel.open = true;
  panel.scrollIntoView();
  panel.querySelector("summary").focus();
}

export const showSheet = (id) => showPanel($(`p-${id}`));
