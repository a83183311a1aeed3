// Updates the page in place, without disturbing typed text, focus, the caret or open folds.

import { $, element } from "./dom.js";

export const parse = (html) => element("template", { innerHTML: html }).content;

export function patch(node, next) {
  if (node.nodeName !== next.nodeName) return node.replaceWith(next);
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== next.data) node.data = next.data;
    return;
  }
  if (node.nodeName === "DETAILS" && node.dataset.open === next.dataset.open) next.open = node.open;
  for (const name of node.getAttributeNames()) if (!next.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of next.attributes)
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  const [oldChildren, newChildren] = [[...node.childNodes], [...next.childNodes]];
  newChildren.forEach((child, index) => (oldChildren[index] ? patch(oldChildren[index], child) : node.append(child)));
  oldChildren.slice(newChildren.length).forEach((child) => child.remove());
  if (node.nodeName === "SELECT") node.value = node.querySelector("[selected]").value;
}

// Open folds are matched by title, because a new section may have moved them down.
function patchRegion(region, next) {
  const folds = () => [...region.querySelectorAll("details.section")];
  const titleOf = (fold) => fold.firstElementChild.textContent;
  const open = folds().filter((fold) => fold.open).map(titleOf);
  patch(region, next);
  for (const fold of folds()) fold.open = open.includes(titleOf(fold));
}

// Makes `ids` the container's children, in order, and patches the ones in `htmlById`. Returns the new children.
export function arrange(container, ids, htmlById) {
  for (const child of [...container.children]) {
    if (ids.includes(child.id)) continue;
    if (child.contains(document.activeElement)) container.closest("[tabindex]")?.focus();
    child.remove();
  }
  const added = [];
  ids.forEach((id, index) => {
    let region = $(id);
    const next = htmlById.has(id) && parse(htmlById.get(id)).firstElementChild;
    if (next && region?.nodeName === next.nodeName) patchRegion(region, next);
    else if (next) {
      region?.remove();
      added.push((region = next));
    }
    if (container.children[index] !== region) container.insertBefore(region, container.children[index] ?? null);
  });
  return added;
}
