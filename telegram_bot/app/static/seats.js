// The seats round the table, from the viewer's own: a cup, its dice, a name and a last word.

import { $, die, fill, h } from "./dom.js";
import { diceWords, list, moveWords, readBid, word } from "./words.js";

const JEER_MS = 3500;
/** By the number of other seats, how many sit along each side; the rest sit across. */
const ALONG = [0, 0, 0, 1, 1, 2, 2, 2, 3, 3, 4, 4];
/** By that, in hundredths of the table's height: the far row, the nearest at a side, the middle. */
const HEIGHTS = [[19, 19, 68], [15, 62, 66], [13, 83, 62], [11, 88, 60], [10, 90, 60]];

let covered = false;
/** @type {Scene} */
let current;

/** Places for the others, in playing order: to the viewer's right first. @param {number} others */
function places(others) {
  const along = ALONG[others];
  const [far, near] = HEIGHTS[along];
  const across = others - 2 * along;
  const heights = Array.from({ length: along }, (_, i) => near - (i * (near - far)) / along);
  const gap = along ? 30 + 4 * Number(across === 2) : 46;
  return [
    ...heights.map((y) => ({ x: 84.5, y, side: "right" })),
    ...Array.from({ length: across }, (_, i) => ({ x: 50 + gap * ((across - 1) / 2 - i), y: far, side: "far" })),
    ...heights.reverse().map((y) => ({ x: 15.5, y, side: "left" })),
  ];
}

/** @param {Scene} scene */
export function drawSeats(scene) {
  const { seats, seat: own } = (current = scene).frame;
  const others = Math.max(seats.length - 1, 0);
  const around = [{ x: 50, y: 110, side: "near" }, ...places(others)];
  $("table").dataset.crowd = others < 3 ? "few" : others < 8 ? "some" : others < 10 ? "many" : "full";
  $("table").style.setProperty("--middle", String(HEIGHTS[ALONG[others]][2] / 100));
  fill($("seats"), [seats.length, own], () =>
    seats.map((_, index) => blankSeat(around[(index - (own ?? 0) + seats.length) % seats.length], index === own)),
  );
  seats.forEach((_, index) => drawSeat(/** @type {HTMLElement} */ ($("seats").children[index]), index, scene));
}

/** @param {{x: number, y: number, side: string}} place @param {boolean} own */
function blankSeat({ x, y, side }, own) {
  const unread = { "aria-hidden": true };
  const dice = own ? h("button", { class: "dice quick", onclick: cover }) : h("div", { class: "dice", ...unread });
  const seat = h(
    "li",
    { class: "seat", "data-side": side },
    h("span", { class: "unseen" }),
    h("div", { class: "pot" }, dice, h("div", { class: "cup", ...unread })),
    h("div", { class: "plate", ...unread }, h("bdi")),
    h("div", { class: "said", ...unread }),
    h("div", { class: "loose" }, die(5)),
  );
  const position = { x: `${x}%`, y: `${y}%`, "x-away": `${x}cqw`, "y-away": `${0.8 * y}cqh` };
  for (const [name, value] of Object.entries(position)) seat.style.setProperty(`--${name}`, value);
  return seat;
}

function cover() {
  const { cups, seat } = current.frame;
  if (!current.reveal && cups[seat ?? 0].some(Boolean)) covered = !covered;
  drawSeats(current);
}

/** What stands beside a seat, and its kind. @param {number} index @param {Scene} scene */
function lastWord(index, { frame, reveal }) {
  const place = new Map(frame.result?.order).get(index);
  if (place && !reveal) return [frame.result?.winner === index ? "🏆" : word("place", { place }), "latest"];
  const { moves, movers } = reveal?.lifted ?? frame;
  if (reveal?.stage === "verdict" && reveal.lifted.seat === index && reveal.lifted.change) {
    const { change } = reveal.lifted;
    return change < 0 ? [`−${diceWords(-change)}`, "loss"] : [`+${diceWords(change)}`, "gain"];
  }
  if (reveal?.lifted.caller === index) {
    const call = reveal.lifted.rule === "calzo" ? "calzo" : "dudo";
    return [word(`shout_${call}`), call];
  }
  const at = movers.lastIndexOf(index);
  if (at < 0 || (reveal && reveal.lifted.target !== index)) return ["", ""];
  const standing = moves.slice(at + 1).every((move) => move === "paso");
  return moves[at] === "paso" ? [word("paso"), "paso"] : [moves[at], standing ? "latest" : ""];
}

/** @param {HTMLElement} element @param {number} index @param {Scene} scene */
function drawSeat(element, index, scene) {
  const { frame, reveal } = scene;
  const part = (/** @type {string} */ name) => /** @type {HTMLElement} */ (element.querySelector(name));
  const { name, away } = frame.seats[index];
  const lifted = reveal?.stage !== "call" && reveal?.lifted.cups;
  const dealt = reveal ? Boolean(reveal.lifted.cups) : ["bidding", "paused"].includes(frame.phase);
  const cup = lifted ? lifted[index] : dealt ? frame.cups[index] : [];
  const held = reveal?.stage === "verdict" ? reveal.lifted.dice[index] : frame.cups[index].length || frame.seats[index].dice;
  const mine = index === frame.seat && cup.length > 0;
  const open = cup.some(Boolean);
  const hidden = mine && covered && !lifted;
  const turn = !reveal && frame.phase !== "paused" && frame.turn === index;
  const here = frame.here.includes(index);
  const locked = !lifted && !open && held > 0 && frame.obligar === "cerrado";
  const states = { mine, open, turn, here, away: away && !frame.over, locked, out: !held, counting: Boolean(lifted) };
  for (const [state, on] of Object.entries(states)) element.classList.toggle(state, on);

  const faces = open || mine ? cup.map((face) => (hidden ? 0 : face)) : [];
  fill(part(".dice"), faces, () => faces.map(die));
  const lit = reveal?.lifted.counted?.slice(0, reveal.lit) ?? [];
  [...part(".dice").children].forEach((one, at) => {
    one.classList.toggle("lit", lit.some(([seat, position]) => seat === index && position === at));
  });
  part(".cup").textContent = held ? String(held) : "";
  part("bdi").textContent = name;

  const [said, kind] = lastWord(index, scene);
  const [quantity, face] = readBid(said);
  part(".said").className = `said ${kind}`;
  part(".loose").className = `loose ${kind}`;
  fill(part(".said"), said, () => (face ? [h("span", {}, String(quantity)), die(face)] : [said && h("span", {}, said)]));

  const shown = open && !hidden ? faces.map((one) => list("one")[one - 1]).join(", ") : "";
  const about = [name, held ? diceWords(held) : word("is_out"), !mine && shown, face ? moveWords(said) : said];
  const marks = Object.entries({ on_turn: turn, connected: here, away }).map(([mark, on]) => on && word(mark));
  part(".unseen").textContent = [...about, ...marks].filter(Boolean).join(". ");
  if (index === frame.seat) {
    const label = !open ? "dice_unseen" : hidden ? "dice_covered" : "dice_shown";
    part(".dice").hidden = !mine;
    part(".dice").setAttribute("aria-label", word(label, { dice: shown }));
  }
}

export function shakeCups() {
  for (const seat of $("seats").children) {
    seat.classList.add("shaken");
    setTimeout(() => seat.classList.remove("shaken"), 700);
  }
}

/** @param {number} index @param {string} text */
export function jeer(index, text) {
  const [seat, bubble] = [$("seats").children[index], h("div", { class: "jeer", "aria-hidden": true }, text)];
  seat?.querySelector(".jeer")?.remove();
  seat?.append(bubble);
  setTimeout(() => bubble.remove(), JEER_MS);
}
