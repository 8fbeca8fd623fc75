// A message's text and entities as DOM nodes. Offsets count UTF-16 units, as JavaScript does.

import { command } from "./client.js";
import { h } from "./dom.js";
import { openLink } from "./links.js";
import { moment } from "./times.js";
import { word } from "./words.js";

const TAGS = {
  bold: "b",
  italic: "i",
  underline: "u",
  strikethrough: "s",
  code: "code",
  pre: "pre",
  blockquote: "blockquote",
};
const BLOCKS = ["pre", "blockquote", "expandable_blockquote"];

// `entities` come sorted by start, outermost first.
export function formatted(text, entities) {
  const waiting = [...entities];

  function span(start, end) {
    const nodes = [];
    let at = start;
    while (waiting.length && waiting[0].offset < end) {
      const entity = waiting.shift();
      const from = Math.max(entity.offset, at);
      const to = Math.min(entity.offset + entity.length, end);
      if (from >= to) continue;
      nodes.push(text.slice(at, from), wrap(entity, span(from, to), text.slice(from, to)));
      // A block ends its own line.
      at = BLOCKS.includes(entity.type) && text[to] === "\n" ? to + 1 : to;
    }
    return [...nodes, text.slice(at, end)];
  }

  return span(0, text.length);
}

function wrap(entity, children, text) {
  switch (entity.type) {
    case "bot_command":
      return link(children, () => command(text));
    case "text_link":
      return link(children, () => openLink(entity.url), entity.url);
    case "url":
      return link(children, () => openLink(text), text);
    case "date_time":
      return moment(entity.unix_time, entity.date_time_format, children);
    case "text_mention":
      return h("bdi", { class: "mention" }, children);
    case "expandable_blockquote":
      return foldable(children);
    case "spoiler":
      return h("span", { class: "spoiler", tabindex: 0 }, children);
    default:
      return h(TAGS[entity.type] ?? "span", {}, children);
  }
}

function link(children, follow, title) {
  const onclick = (event) => {
    event.preventDefault();
    follow();
  };
  return h("a", { href: "#", title, onclick }, children);
}

function foldable(children) {
  const toggle = h("button", { class: "fold" });
  const quote = h("blockquote", { class: "foldable" }, h("div", {}, children), toggle);
  const show = (open) => {
    quote.classList.toggle("open", open);
    toggle.setAttribute("aria-expanded", open);
    toggle.setAttribute("aria-label", word(open ? "collapse" : "expand"));
  };
  quote.onclick = (event) => {
    if (event.target === toggle) show(!quote.classList.contains("open"));
    else show(true);
  };
  show(false);
  return quote;
}
