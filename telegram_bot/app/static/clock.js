// The turn's clock. The server's is the one that counts; this one only shows it.

import { $, h } from "./dom.js";
import { word } from "./words.js";

const SHORT_SECONDS = 10;

let [deadline, whole] = [0, 0];

/** @param {Clock | null} clock */
export function setClock(clock) {
  [deadline, whole] = clock ? [performance.now() / 1000 + clock.left, clock.of] : [0, 0];
  tick();
}

/** One more place that shows it. */
export const clockFace = () => h("span", { class: "clock", role: "timer" }, $("clock").textContent);

/** @param {number} seconds */
function inWords(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return word("hours", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

function tick() {
  const left = Math.max(0, deadline - performance.now() / 1000);
  // A little more than a whole turn is a reveal's time; much more, someone's quiet hours.
  const shown = Math.ceil(left < whole + 60 ? Math.min(left, whole) : left);
  for (const face of document.querySelectorAll(".clock")) {
    face.textContent = whole ? inWords(shown) : "";
    face.classList.toggle("short", whole > 0 && left < SHORT_SECONDS);
  }
  $("seats").style.setProperty("--time", String(whole && Math.min(1, left / whole)));
}

setInterval(tick, 500);
