// Behind the menu button: my tables, the computer, and an invitation.

import { $, die, fill, h, key, row } from "./dom.js";
import { LEVELS } from "./panels.js";
import { closing, openSheet } from "./sheets.js";
import { ask, connect } from "./socket.js";
import { post } from "./telegram.js";
import { list, word } from "./words.js";

const RIVALS = [1, 2, 3, 5];

/** @param {Home} screen */
export function drawHome({ home: tables }) {
  const solo = tables.find((table) => table.solo && !table.over);
  const keys = tables.map(({ code, title, status, mine }) =>
    key([h("bdi", {}, title), h("small", {}, status)], () => connect(code), mine ? "main" : ""),
  );
  fill($("home"), tables, () => [
    h("div", { id: "banner" }, die(1), die(5), h("img", { src: "app/cup.svg", alt: "" }), die(3), die(6)),
    h("h1", {}, word("home")),
    h("div", { id: "mine", class: "stack" }, keys.length ? keys : h("p", { class: "muted" }, word("no_tables"))),
    solo ? key(word("play_on"), () => connect(solo.code), "main") : key(word("play"), chooseRivals, "main"),
    key(word("invite_friend"), invite),
  ]);
}

function invite() {
  post("web_app_request_write_access");
  ask("invite");
}

function chooseRivals() {
  let rivals = RIVALS[1];
  const counts = RIVALS.map((count) =>
    key(String(count), () => choose(count), "quick", { "aria-label": word("rivals", { count }) }),
  );
  /** @param {number} count */
  function choose(count) {
    rivals = count;
    counts.forEach((one, i) => one.setAttribute("aria-pressed", String(RIVALS[i] === count)));
  }
  choose(rivals);
  const levels = LEVELS.map((level, i) => closing(list("levels")[i], () => ask("play", Array(rivals).fill(level)), "main"));
  const howMany = row(counts);
  howMany.classList.add("narrow");
  openSheet(word("play"), h("h3", {}, word("how_many")), howMany, h("h3", {}, word("how_good")), row(levels));
}
