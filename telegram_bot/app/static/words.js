// The page's words, which come from templates/*/live.toml.

/** @type {Record<string, any>} */
let words = {};

/** @param {string} lang */
export async function speak(lang) {
  if (words.lang === lang) return;
  words = await (await fetch(`app/words/${encodeURIComponent(lang)}`)).json();
  document.documentElement.lang = words.lang;
  for (const node of document.querySelectorAll("[data-word]")) {
    node.textContent = word(node.getAttribute("data-word") ?? "");
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", word(node.getAttribute("data-label") ?? ""));
  }
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} values They fill the words in braces.
 * @returns {string}
 */
export const word = (key, values = {}) =>
  words[key].replace(/\{(\w+)\}/g, (/** @type {string} */ _, /** @type {string} */ name) => values[name]);

/** @param {string} key @returns {string[]} */
export const list = (key) => words[key];

/** @param {number} count */
export const diceWords = (count) => word(count === 1 ? "one_die" : "many_dice", { count });

/** A bid's quantity and face; nothing for a call. @param {string} move */
export const readBid = (move) => (/^\d+x\d$/.test(move) ? move.split("x").map(Number) : []);

/** @param {string} move */
export function moveWords(move) {
  const [quantity, face] = readBid(move);
  return face ? `${quantity} ${list(quantity === 1 ? "one" : "many")[face - 1]}` : word(move);
}
