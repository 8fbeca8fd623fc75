// Building the page. Strings only ever become text nodes.

export const $ = (id) => document.getElementById(id);

// h("button", {class: "x", onclick}, "text", node). False, null and undefined are left out.
// An attribute such as "--width" sets that CSS variable.
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child !== false && child != null));
  return element;
}

const drawn = new WeakMap();

// Make `parent` show `items`, rebuilding only those that changed, so that the rest keep their
// focus, selection and folding, and a screen reader announces only what is new.
export function sync(parent, items, build) {
  const before = drawn.get(parent) ?? new Map();
  const after = new Map();
  for (const item of items) {
    const key = JSON.stringify(item);
    after.set(key, before.get(key) ?? build(item));
  }
  const focused = [...parent.children].findIndex((node) => node.contains(document.activeElement));
  for (const [key, node] of before) if (!after.has(key)) node.remove();
  let next = parent.firstChild;
  for (const node of after.values()) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
  drawn.set(parent, after);
  if (focused >= 0 && !parent.contains(document.activeElement)) {
    const heir = parent.children[Math.min(focused, parent.children.length - 1)];
    heir?.focus({ preventScroll: true });
  }
}

export const tint = (id) => `tint-${id % 6}`;

export function avatar(id, name) {
  const letters = [...new Intl.Segmenter().segment(name)].map(({ segment }) => segment);
  const short = letters.slice(0, /^\p{L}{2}/u.test(name) ? 2 : 1).join("");
  return h("span", { class: `avatar ${tint(id)}`, "aria-hidden": true, "data-letters": short });
}

let toastTimer;

export function toast(text) {
  $("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => $("toast").replaceChildren(), 2500 + 40 * text.length);
}

export function popup(text) {
  $("popup-text").textContent = text;
  if (!$("popup").open) $("popup").showModal();
}
