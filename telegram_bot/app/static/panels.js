// What is under the table: the keys of a turn, or whatever else the moment calls for.

import { drawBidding, offer, play } from "./bidding.js";
import { clockFace } from "./clock.js";
import { $, fill, h, key, row } from "./dom.js";
import { openOptions, openTaunts } from "./sheets.js";
import { ask, connect } from "./socket.js";
import { settle } from "./taps.js";
import { openLink } from "./telegram.js";
import { list, word } from "./words.js";

export const LEVELS = ["facil", "normal", "experto"];

/** @typedef {{skip: () => void, replay: () => void, last: Lifted | null}} Show */

let shown = "";

/** @param {Parameters<typeof key>[0]} words */
const text = (words, kind = "") => h("p", { class: `text ${kind}`, tabindex: 0 }, words);

/** @param {Scene} scene @param {Show} show */
export function drawPanel(scene, show) {
  const { frame, reveal } = scene;
  offer(scene);
  const { phase, can, lobby, result, next, seat, turn } = frame;
  const absent = seat === null || !frame.cups[seat].length || can.includes("resume");
  const choosing = phase === "obligar" && frame.legal.length > 0 && !scene.playback;
  if (reveal) showPanel("reveal", [frame.code, reveal.lifted.id, reveal.stage], () => revealing(frame, reveal, show));
  else if (lobby) showPanel(seat === null ? "door" : "lobby", [lobby, can, frame.seats], () => waiting(frame, lobby));
  else if (result) showPanel("result", [frame.code, result, can, next], () => finished(frame, result, show));
  else if (absent) showPanel(`watching ${can}`, [frame.code, phase, turn, frame.notes, show.last?.id], () => watching(frame, show));
  else if (choosing) showPanel("obligar", [frame.step, can], () => obligar(frame));
  else {
    [$("bidding").hidden, $("other").hidden, shown] = [false, true, ""];
    drawBidding(show.last?.summary ?? "");
  }
}

/** @param {string} kind Another kind has other keys. @param {unknown} from @param {Parameters<typeof fill>[2]} build */
export function showPanel(kind, from, build) {
  if (kind !== shown) settle($("other"));
  [$("bidding").hidden, $("other").hidden, shown] = [true, false, kind];
  fill($("other"), [kind, from], build);
}

/** A key for a request, if it may be made. @param {Frame} frame @param {string} name */
const request = (frame, name, kind = "", label = name) => frame.can.includes(name) && key(word(label), () => ask(name), kind);

/** @param {Frame} frame @param {NonNullable<Scene["reveal"]>} reveal @param {Show} show */
function revealing(frame, { lifted, stage }, show) {
  const over = stage === "verdict";
  const why = () => ask("why", lifted.id);
  return [
    text(over ? lifted.text : lifted.text.split("\n")[0]),
    row(key(word("why"), why, "", { hidden: !over }), key(word(over ? "go_on" : "skip"), show.skip, "main")),
  ];
}

/** @param {Frame} frame @param {NonNullable<Frame["lobby"]>} lobby */
function waiting(frame, { text: terms, invite }) {
  const computers = LEVELS.map((level, i) => key(word("add_computer", { level: list("levels")[i] }), () => ask("computer", level)));
  const seated = frame.can.includes("begin");
  return [
    text(terms, "terms"),
    frame.can.includes("computer") && row(computers),
    row(
      seated && key(word("options"), () => openOptions(frame)),
      seated && invite && key(word("invite"), () => openLink(invite)),
      request(frame, "sit", "main"),
      request(frame, "begin", "main"),
    ),
  ];
}

/** @param {Frame} frame @param {NonNullable<Frame["result"]>} result @param {Show} show */
function finished(frame, result, show) {
  const { next } = frame;
  return [
    text(result.text),
    row(show.last && request(frame, "recap"), key(word("home"), () => connect(""))),
    next ? key(word("next_table"), () => connect(next), "main") : request(frame, "rematch", "main", result.rematch ? "join_rematch" : "rematch"),
  ];
}

/** @param {Frame} frame @param {Show} show */
function watching(frame, show) {
  const paused = frame.phase === "paused";
  const state = paused ? "paused" : frame.can.includes("resume") ? "you_are_away" : frame.seat === null ? "watching" : "you_are_out";
  const turn = !paused && frame.turn !== null && word("their_turn", { name: frame.seats[frame.turn].name });
  const news = frame.notes.at(-1) ?? show.last?.summary;
  return [
    text([word(state), turn && `\n${turn} `, turn && clockFace(), news && `\n${news}`]),
    row(
      show.last && key(word("replay"), show.replay),
      frame.can.includes("taunt") && key(word("say"), openTaunts),
      show.last && request(frame, "recap"),
    ),
    request(frame, "resume", "main", paused ? "resume" : "back"),
  ];
}

/** @param {Frame} frame */
function obligar(frame) {
  const form = (/** @type {string} */ move) =>
    key([word(`form_${move}`), h("small", {}, word(`form_${move}_means`))], () => play(move), move === "no" ? "" : "main");
  return [text([`${word("will_you_obligar")} `, clockFace()]), row(form("abierto"), form("cerrado")), row(form("no"), request(frame, "hint"))];
}
