// All that is above the controls: the heading, an open vote, the seats and the table's middle.

import { $, die, fill, h } from "./dom.js";
import { drawSeats } from "./seats.js";
import { ask } from "./socket.js";
import { diceWords, list, readBid, word } from "./words.js";

/** @param {Scene} scene */
export function drawTable(scene) {
  const { frame, reveal } = scene;
  const playing = frame.cups.filter((cup) => cup.length).length;
  const going = !["lobby", "over"].includes(frame.phase);
  const steered = going && !reveal && playing > 2;
  const side = frame.direction > 0 ? "right" : "left";
  const facts = [
    word("round", { round: reveal?.lifted.round ?? frame.round }),
    diceWords(frame.cups.flat().length),
    steered && word(`goes_${side}`),
  ];
  $("title").textContent = frame.title;
  $("subtitle").textContent = going || reveal ? facts.filter(Boolean).join(" · ") : word(frame.phase);
  $("direction").setAttribute("class", steered ? side : "none");
  drawSeats(scene);
  const lines = middle(scene);
  fill($("standing"), lines, () =>
    lines.map(([kind, text]) => {
      const [quantity, face] = kind === "big" ? readBid(text) : [];
      return h("div", { class: kind }, face ? [String(quantity), die(face)] : text);
    }),
  );
}

/** Each line as its kind and its text. @param {Scene} scene @returns {string[][]} */
function middle({ frame, reveal }) {
  // "Normal 2" must not leave its number on a line of its own.
  const named = (/** @type {number} */ seat) => ({ name: frame.seats[seat].name.replace(/ (?=\S{1,2}$)/, "\u00a0") });
  if (reveal?.lifted.rule === "trampa") return [["big", "⚖️"], ["tag", word("trampa")]];
  if (reveal?.lifted.rule === "paso.dudo") {
    const verdict = reveal.stage === "verdict" ? (reveal.lifted.right ? "false_paso" : "true_paso") : "paso_doubted";
    return [["tag count", word(verdict)]];
  }
  if (!reveal && frame.result) {
    const { winner } = frame.result;
    return winner === null ? [["big", "🏁"]] : [["big", "🏆"], ["tag count", named(winner).name]];
  }
  if (frame.lobby) return [["tag", word(frame.seats.length < 2 ? "need_more" : "ready")]];
  if (!reveal && frame.phase === "paused") return [["tag count", word("paused")]];
  const { moves, movers, obligar } = reveal?.lifted ?? frame;
  const at = moves.map((move) => move !== "paso").lastIndexOf(true);
  const [quantity, face] = readBid(moves[at] ?? "");
  const lines = face
    ? [["big", moves[at]], ["", word("bid_by", { faces: list(quantity === 1 ? "one" : "many")[face - 1], ...named(movers[at]) })]]
    : [["tag", word(frame.phase === "obligar" ? "may_obligar" : "opens", named(frame.opener))]];
  if (reveal && reveal.stage !== "call") {
    const found = reveal.stage === "verdict" ? (reveal.lit ? "found" : "found_none") : "counting";
    return [...lines, ["tag count warning", word(found, { count: reveal.lit })]];
  }
  const warnings = [obligar && word(`obliged_${obligar}`), !frame.wild && word("not_wild"), frame.siciliana && word("siciliana")];
  return [...lines, ...warnings.flatMap((text) => (text ? [["tag warning", text]] : []))];
}

/** A vote does not wait for what is being played back. @param {Frame} frame */
export function drawVote({ ballot, motions, can, seat }) {
  const motion = motions.at(-1);
  const joinable = motion && seat !== null && !motion.seats.includes(seat) ? [motion.aim] : [];
  const choices = (ballot ? ["guilty", "innocent"] : joinable).filter((name) => can.includes(name));
  const text = (ballot ?? motion)?.text;
  $("vote").hidden = !text;
  fill($("vote"), [text, ballot?.id, choices], () => [
    h("p", { role: "status" }, text),
    choices.map((name) => h("button", { class: "chip", onclick: () => ask(name, ballot?.id) }, word(name))),
  ]);
}
