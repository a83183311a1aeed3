// Bringing the page up to date without disturbing typed text, focus, the caret or what is open.

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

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
  const [was, now] = [[...node.childNodes], [...next.childNodes]];
  now.forEach((child, place) => (was[place] ? patch(was[place], child) : node.append(child)));
  was.slice(now.length).forEach((child) => child.remove());
}

// `regions` lists every child in order, as its id and, if it has changed, its HTML.
// Gives the children that are new.
export function arrange(container, regions) {
  const wanted = new Set(regions.map(([id]) => id));
  for (const child of [...container.children]) {
    if (wanted.has(child.id)) continue;
    if (child.contains(document.activeElement)) container.closest("[tabindex]")?.focus();
    child.remove();
  }
  const added = [];
  regions.forEach(([id, html], place) => {
    let element = document.getElementById(id);
    const next = html && parse(html).firstElementChild;
    if (next && element?.nodeName === next.nodeName) patch(element, next);
    else if (next) {
      element?.remove();
      added.push((element = next));
    }
    if (container.children[place] !== element)
      container.insertBefore(element, container.children[place] ?? null);
  });
  return added;
}
