// Which table and seat this tab is, and how it tells its player things.

import { openStore } from "../common/storage.js";

export const { table, seat } = document.body.dataset;
export const apiPath = (path = "") => `api/tables/${table}${path}?seat=${seat}`;
export const seatPath = (path) => `t/${table}/${seat}/${path}`;
export const drafts = openStore(table, seat, "draft");
export const $ = (id) => document.getElementById(id);

export const element = (tag, textContent = "", className = "") =>
  Object.assign(document.createElement(tag), { textContent, className });

export const button = (label, onclick) => Object.assign(element("button", label), { type: "button", onclick });

export const textOf = (node) => node.textContent.replace(/\s+/g, " ").trim();

let timer;

// `remedy` is a button's label and what it does.
export function notify(message, remedy) {
  const notice = $("notice");
  const text = element("p", message);
  const buttons = [...(remedy ? [remedy] : []), ["Dismiss", () => {}]].map(([label, act]) =>
    button(label, () => (notice.replaceChildren(), act())),
  );
  // Nothing outside an open dialog can be reached.
  ($("dialog").open ? $("dialog") : document.body).append(notice);
  notice.replaceChildren(text, ...buttons);
  clearTimeout(timer);
  if (remedy) buttons[0].focus();
  else timer = setTimeout(() => notice.replaceChildren(), 10_000);
}

export function announce(text) {
  const line = element("p", text);
  $("announcer").append(line);
  setTimeout(() => line.remove(), 20_000);
}
