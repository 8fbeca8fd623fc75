// A game round by round, with the coach's remarks.

import { $, h, key, row } from "./dom.js";
import { showPanel } from "./panels.js";
import { atTheEnd, suspend } from "./show.js";
import { ask } from "./socket.js";
import { drawTable } from "./table.js";
import { offerBack } from "./telegram.js";
import { word } from "./words.js";

/** @param {Frame} frame @param {Recap} game */
export function openRecap(frame, { recap: rounds, coach }, index = 0) {
  const lifted = rounds[index];
  if (!lifted) return;
  /** @param {number} by @param {string} sign @param {string} label */
  const step = (by, sign, label) =>
    key(sign, () => openRecap(frame, { recap: rounds, coach }, index + by), "arrow quick", {
      "aria-label": word(label),
      "aria-disabled": String(!rounds[index + by]),
    });
  suspend(true);
  offerBack(closeRecap, true);
  $("panel").classList.add("tall");
  const past = atTheEnd({ ...frame, round: -1, here: [] }, lifted);
  drawTable({ frame: past, playback: true, reveal: { lifted, stage: "verdict", lit: lifted.counted?.length ?? 0 } });
  const remarks = [index === 0 && coach, ...(lifted.remarks ?? [])].map((text) => text && h("p", { class: "remark" }, text));
  showPanel("recap", [frame.code, lifted.id, rounds.length], () => [
    h("div", { class: "text", tabindex: 0, role: "status" }, lifted.text, remarks),
    row(
      key(word("leave_recap"), closeRecap),
      key(word("why"), () => ask("why", lifted.id)),
      step(-1, "‹", "previous"),
      step(1, "›", "following"),
    ),
  ]);
  $("subtitle").textContent = word("round_of", { round: lifted.round, rounds: rounds[rounds.length - 1].round });
}

export function closeRecap() {
  $("panel").classList.remove("tall");
  offerBack(closeRecap, false);
  suspend(false);
}
