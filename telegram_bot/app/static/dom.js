// Building the page. Strings only ever become text nodes.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} tag
 * @param {Record<string, unknown>} attributes False, null and undefined are left out.
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) Object.assign(element, { [name]: value });
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...present(children));
  return element;
}

/** @param {(Child | Child[])[]} children */
export const present = (children) => /** @type {(Node | string)[]} */ (children.flat().filter(Boolean));

/**
 * @param {Child | Child[]} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export const key = (label, onclick, kind = "", attributes = {}) =>
  h("button", { class: `key ${kind}`, onclick, ...attributes }, label);

/** @param {(Child | Child[])[]} keys */
export const row = (...keys) => h("div", { class: "row" }, ...keys);

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Rebuild only if `from` has changed, so that animations go on and the focus stays.
 * @param {Element} parent
 * @param {unknown} from
 * @param {() => (Child | Child[])[]} build
 */
export function fill(parent, from, build) {
  const signature = JSON.stringify([document.documentElement.lang, from]);
  if (drawn.get(parent) === signature) return;
  drawn.set(parent, signature);
  const focused = [...parent.querySelectorAll("button")].findIndex((one) => one === document.activeElement);
  parent.replaceChildren(...present(build()));
  if (focused >= 0) parent.querySelectorAll("button")[focused]?.focus();
}

// By face, its pips on a grid of three by three. Face 0 is a die that cannot be seen.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const QUESTION_MARK = "M8.5 9a3.5 3.5 0 1 1 5 3.2c-1 .6-1.5 1-1.5 2.3M12 18.4v.1";

/** @param {number} face */
export function die(face) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  const r = face === 1 ? 3.8 : 2.35;
  const pips = PIPS[face].map((at) => {
    const [x, y] = [at % 3, Math.floor(at / 3)].map((n) => 6.2 + 5.8 * n);
    return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  });
  path.setAttribute("d", pips.join("") || QUESTION_MARK);
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", `die ${["blank", "ace"][face] ?? ""}`);
  svg.setAttribute("aria-hidden", "true");
  svg.dataset.face = String(face);
  svg.append(path);
  return svg;
}

/** For a screen reader. @param {string} text */
export function announce(text) {
  $("spoken").append(h("p", {}, text));
  while ($("spoken").children.length > 8) $("spoken").firstChild?.remove();
}
