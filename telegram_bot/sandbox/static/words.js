// The page's words, in the current player's language.

const all = await (await fetch("/words")).json();

export const languages = Object.entries(all).map(([code, words]) => [code, words.language_name]);
export let language;

export function word(key, values = {}) {
  return all[language][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function errorText(error) {
  const { errors } = all[language];
  return errors[error.key] ?? errors.offline;
}

export function speak(code) {
  if (code === language || !all[code]) return;
  language = document.documentElement.lang = code;
  document.title = word("page_title");
  for (const node of document.querySelectorAll("[data-word]")) {
    node.textContent = word(node.dataset.word);
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", word(node.dataset.label));
    if (node.matches("button")) node.title = word(node.dataset.label);
  }
}

// Until the server says who is playing.
speak(navigator.languages.map((tag) => tag.split("-")[0]).find((code) => all[code]) ?? "en");
