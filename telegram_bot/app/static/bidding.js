// The keys of a turn: a face, then a quantity; and the three calls. The server says what is legal.

import { $, die, fill, h, key, present } from "./dom.js";
import { feel } from "./feel.js";
import { toast } from "./sheets.js";
import { ask, line, send } from "./socket.js";
import { settle } from "./taps.js";
import { list, moveWords, readBid, word } from "./words.js";

const CALLS = ["dudo", "calzo", "paso"];
const KEYS_A_ROW = 7;

/** @type {Scene} */
let scene;
let summary = "";
let [face, page] = [0, 0];
let [offered, sentOn] = ["", -1];

/** The moves that a tap may make just now. */
const legal = () => (scene.playback || !line.up || sentOn === scene.frame.step ? [] : scene.frame.legal);

/** @param {number} wanted */
const quantities = (wanted) => legal().map(readBid).flatMap(([quantity, of]) => (of === wanted ? [quantity] : []));

/** Note what is on the screen, whichever keys it has. @param {Scene} now */
export function offer(now) {
  scene = now;
  const mine = legal().length ? `${now.frame.code} ${now.frame.step}` : "";
  if (mine === offered) return;
  [offered, face, page] = [mine, 0, 0];
  settle($("calls"));
}

/** The last move was refused or may be lost, so the turn is open again. */
export function reopen() {
  sentOn = -1;
}

/** Make the move, or else ask why it cannot be made. @param {string} move */
export function play(move) {
  if (scene.playback || sentOn === scene.frame.step) return;
  if (!legal().includes(move)) return check(move);
  if (send({ step: scene.frame.step, move })) sentOn = scene.frame.step;
  const faceKey = $("slot").contains(document.activeElement) && $("faces").children[face - 1];
  offer(scene);
  drawBidding(summary);
  if (faceKey instanceof HTMLElement) faceKey.focus();
}

/** @param {string} move */
function check(move) {
  toast.about = move;
  ask("check", move);
}

/** @param {number} wanted @param {boolean} byKeyboard */
function pick(wanted, byKeyboard) {
  if (scene.playback || sentOn === scene.frame.step) return;
  if (!quantities(wanted).length) {
    const [standing] = scene.frame.moves.flatMap((move) => readBid(move).slice(0, 1)).slice(-1);
    return check(`${Math.min((standing ?? 0) + 1, scene.frame.cups.flat().length)}x${wanted}`);
  }
  [face, page] = [face === wanted ? 0 : wanted, 0];
  feel("pick");
  drawBidding(summary);
  if (byKeyboard) $("slot").querySelector("button")?.focus();
}

/** @param {string} lastRound How it ended, in a line. */
export function drawBidding(lastRound) {
  const { frame } = scene;
  const mine = legal().length > 0;
  const name = frame.turn === null ? "" : frame.seats[frame.turn].name;
  const whose = mine ? (frame.moves.length ? "your_turn" : "you_open") : frame.phase === "obligar" ? "decides" : "their_turn";
  summary = lastRound;
  $("bidding").classList.toggle("yours", mine);
  $("whose").textContent = frame.turn === frame.seat && !mine ? "" : word(whose, { name });
  $("clock").hidden = Boolean(scene.playback);
  $("replay").hidden = !summary;
  $("taunt").hidden = !frame.can.includes("taunt");
  $("hint").hidden = !frame.can.includes("hint");

  fill($("faces"), null, () => list("many").map((faces, i) => key([die(i + 1), faces], (event) => pick(i + 1, !event.detail), "quick")));
  [...$("faces").children].forEach((faceKey, i) => {
    faceKey.setAttribute("aria-disabled", String(!quantities(i + 1).length));
    faceKey.setAttribute("aria-pressed", String(face === i + 1));
  });
  fill($("calls"), null, () => CALLS.map((call) => key("", () => play(call), call)));
  const dudo = frame.moves.at(-1) === "paso" ? "dudo_paso" : frame.siciliana && frame.moves.length ? "dudo_siciliana" : "dudo";
  CALLS.forEach((call, i) => {
    $("calls").children[i].textContent = word(call === "dudo" ? dudo : call);
    $("calls").children[i].setAttribute("aria-disabled", String(!legal().includes(call)));
  });
  $("calls").inert = face > 0 && !frame.moves.length;

  const steer = mine && frame.can.includes("steer") && (frame.direction > 0 ? "izquierda" : "derecha");
  const news = frame.notes.at(-1) ?? (frame.moves.length ? "" : summary);
  const note = mine && (steer || !news) ? word("pick_face") : news;
  fill($("slot"), face ? [face, page, offered] : [note, steer], () =>
    face ? [quantityKeys()] : [h("p", { class: "muted" }, note), steer && steerKey(steer)],
  );
}

/** @param {string} move */
const steerKey = (move) => h("button", { class: "chip", onclick: () => send({ step: scene.frame.step, move }) }, word("steer"));

/** An opening has no calls, and far more to choose from, so it takes their row too. */
function quantityKeys() {
  const [all, opening] = [quantities(face), !scene.frame.moves.length];
  const room = KEYS_A_ROW * (opening ? 2 : 1);
  const size = all.length > room ? room - 1 : room;
  const bids = all.slice(page * size, (page + 1) * size).map((quantity) => {
    const move = `${quantity}x${face}`;
    return key(String(quantity), () => play(move), "", { "aria-label": moveWords(move) });
  });
  const last = (page + 1) * size >= all.length;
  const turnPage = () => {
    page = last ? 0 : page + 1;
    drawBidding(summary);
  };
  const more = size < room && key(last ? "«" : "»", turnPage, "more quick", { "aria-label": word(last ? "fewer" : "more") });
  // It keeps its place, so that a second tap on it cannot land on a bid.
  if (more) more.style.gridArea = `${opening ? 2 : 1} / ${KEYS_A_ROW}`;
  return h("div", { id: "quantities", class: opening && "tall", role: "group", "aria-label": word("quantity") }, present([bids, more]));
}

addEventListener("keydown", (event) => {
  const free = !$("bidding").hidden && !$("game").hidden && !document.querySelector("dialog[open]");
  if (free && /^[1-6]$/.test(event.key) && !event.ctrlKey && !event.metaKey) pick(Number(event.key), true);
});
