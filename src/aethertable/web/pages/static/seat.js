// Which table and seat this tab is, and how it tells its player things.

export const { table, seat } = document.body.dataset;
export const api = (path = "") => `api/tables/${table}${path}?seat=${seat}`;
export const here = (path) => `t/${table}/${seat}/${path}`;
export const $ = (id) => document.getElementById(id);

let timer;

// `remedy` is a button's label and what it does.
export function notify(message, remedy) {
  const notice = $("notice");
  const text = Object.assign(document.createElement("p"), { textContent: message });
  const buttons = [...(remedy ? [remedy] : []), ["Dismiss", () => {}]].map(([label, act]) => {
    const button = Object.assign(document.createElement("button"), { textContent: label });
    button.type = "button";
    button.addEventListener("click", () => (notice.replaceChildren(), act()));
    return button;
  });
  // Nothing outside an open dialog can be reached.
  ($("dialog").open ? $("dialog") : document.body).append(notice);
  notice.replaceChildren(text, ...buttons);
  clearTimeout(timer);
  if (remedy) buttons[0].focus();
  else timer = setTimeout(() => notice.replaceChildren(), 10_000);
}

export function announce(text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  $("announcer").append(line);
  setTimeout(() => line.remove(), 20_000);
}
