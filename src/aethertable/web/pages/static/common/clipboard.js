// The clipboard API exists only over HTTPS, and a home network has none.

export function copy(text, button) {
  const box = Object.assign(document.createElement("textarea"), { value: text, className: "unseen", readOnly: true });
  button.after(box);
  box.select();
  button.textContent = document.execCommand("copy") ? "Copied" : "Could not copy";
  box.remove();
  button.focus();
}
