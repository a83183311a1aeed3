// Small helpers for finding, making and reading elements.

export const $ = (id) => document.getElementById(id);
export const pageData = document.body.dataset;
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
export const button = (textContent, onclick) => element("button", { type: "button", textContent, onclick });
export const textOf = (node) => node.textContent.replace(/\s+/g, " ").trim();
export const hasMouse = () => matchMedia("(pointer: fine)").matches;

// The clipboard API exists only over HTTPS, which a home network lacks.
export function copy(text, pressed) {
  const box = element("textarea", { value: text, className: "unseen", readOnly: true });
  pressed.after(box);
  box.select();
  pressed.textContent = document.execCommand("copy") ? "Copied" : "Could not copy";
  box.remove();
  pressed.focus();
}
