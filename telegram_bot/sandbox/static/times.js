// Moments, in the reader's language and time zone.

import { h } from "./dom.js";
import { language } from "./words.js";

// The letters of a `date_time` entity's format.
const PARTS = {
  w: { weekday: "long" },
  d: { year: "2-digit", month: "2-digit", day: "2-digit" },
  D: { year: "numeric", month: "long", day: "numeric" },
  t: { hour: "2-digit", minute: "2-digit" },
  T: { hour: "2-digit", minute: "2-digit", second: "2-digit" },
};
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

const locale = () => navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;

export function written(unix, format) {
  if (format === "r") return relative(unix - Date.now() / 1000);
  const options = Object.assign({ hourCycle: "h23" }, ...[...format].map((letter) => PARTS[letter]));
  return new Date(unix * 1000).toLocaleString(locale(), options);
}

function relative(seconds) {
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
  return new Intl.RelativeTimeFormat(locale()).format(Math.round(seconds / size), unit);
}

// With no format, the sender's own text stays.
export function moment(unix, format, text) {
  const attributes = { class: "moment", title: written(unix, "wDT"), "data-relative-to": format === "r" && unix };
  return h("time", { ...attributes, "aria-live": "off" }, format ? written(unix, format) : text);
}

setInterval(() => {
  for (const node of document.querySelectorAll("[data-relative-to]")) {
    const text = written(Number(node.dataset.relativeTo), "r");
    if (node.textContent !== text) node.textContent = text;
  }
}, 1000);
