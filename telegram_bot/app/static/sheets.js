// What rises over the table: the tutor, the menu and its questions; and a refusal's toast.

import { $, h, key, present, row } from "./dom.js";
import { sound, switchSound } from "./feel.js";
import { ask, connect } from "./socket.js";
import { offerBack } from "./telegram.js";
import { diceWords, list, word } from "./words.js";

const sheet = /** @type {HTMLDialogElement} */ ($("sheet"));
let toastTimer = 0;

/** @param {string} title @param {Parameters<typeof present>[0]} children */
export function openSheet(title, ...children) {
  $("sheet-title").textContent = title;
  $("sheet-body").replaceChildren(...present(children));
  $("toast").replaceChildren();
  if (sheet.open) $("sheet-close").focus();
  else sheet.showModal();
  offerBack(closeSheet, true);
}

export const closeSheet = () => sheet.close();
const asking = () => sheet.open && sheet.querySelector("form");

$("sheet-close").onclick = closeSheet;
sheet.addEventListener("close", () => offerBack(closeSheet, sheet.open));
sheet.addEventListener("click", ({ target }) => target === sheet && closeSheet());

/** A key that closes the sheet. @param {string} label @param {() => void} act */
export const closing = (label, act, kind = "", attributes = {}) =>
  key(label, () => [closeSheet(), act()], kind, attributes);

/** `toast.about` is the move that was last asked after. @param {string} text @param {boolean} ruled */
export function toast(text, ruled) {
  const beside = asking() && sheet.querySelector("[role=status]");
  if (beside) return void (beside.textContent = text); // What has been typed stays.
  if (sheet.open || $("game").hidden) return openSheet(word("notice"), h("p", { class: "text", role: "alert" }, text));
  const { about } = toast;
  const why = ruled && h("button", { onclick: () => ask("why", about || undefined) }, word("why"));
  toast.about = "";
  $("toast").replaceChildren(...present([text, why]));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => $("toast").replaceChildren(), 3000 + 45 * text.length);
}
toast.about = "";

/** @param {Frame} frame @param {Sheet} [answer] */
export function openTutor(frame, answer) {
  if (answer?.about === "ask" && !asking()) return; // Whoever asked has moved on.
  const attributes = { "aria-label": word("question"), placeholder: word("example"), maxlength: 1000, enterkeyhint: "send" };
  const input = /** @type {HTMLInputElement} */ (h("input", attributes));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (input.value.trim()) ask("ask", input.value);
  };
  openSheet(
    word(answer?.about === "hint" ? "hint" : "tutor"),
    h("p", { class: "text", role: "status" }, answer?.sheet ?? word("tutor_welcome")),
    answer?.more.map(([title, text]) => h("details", {}, h("summary", {}, word("rule", { title })), h("p", { class: "text" }, text))),
    !answer && !frame.lobby && row(key(word("why_last"), () => ask("why")), frame.can.includes("hint") && key(word("hint"), () => ask("hint"))),
    h("form", { class: "row", onsubmit }, input, h("button", { class: "key main" }, word("ask"))),
  );
}

export function openTaunts() {
  openSheet(word("say"), row(list("taunts").map((taunt, i) => closing(taunt, () => ask("taunt", i)))));
}

/** @param {string} question @param {string} yes @param {() => void} act */
function confirm(question, yes, act) {
  const keys = row(closing(word("rather_not"), () => {}), closing(word(yes), act, "danger"));
  openSheet(word("sure"), h("p", { class: "text" }, question), keys);
}

/** @param {() => Frame} latest */
export function openMenu(latest) {
  const { can, lobby } = latest();
  const costly = (/** @type {string} */ name) =>
    can.includes(name) && key(word(name), () => confirm(word(`sure_${name}${lobby ? "_lobby" : ""}`), `yes_${name}`, () => ask(name)));
  openSheet(
    word("menu"),
    closing(word("home"), () => connect("")),
    closing(word(sound.on ? "sound_off" : "sound_on"), switchSound),
    can.includes("confess") && key(word("trampa"), () => openTrampa(latest)),
    ["pause", "resume"].map((name) => can.includes(name) && closing(word(name), () => ask(name))),
    row(costly("leave"), costly("end")),
  );
}

/** @param {() => Frame} latest */
function openTrampa(latest) {
  const { accusable, seats } = latest();
  const confess = () => confirm(word("sure_confess"), "yes_confess", () => ask("confess", undefined, latest().step));
  openSheet(
    word("trampa"),
    h("p", { class: "text" }, word("about_trampa")),
    row(accusable.map((seat) => closing(word("accuse", { name: seats[seat].name }), () => ask("accuse", seat)))),
    key(word("confess"), confess),
  );
}

/** @param {Frame} frame */
export function openOptions({ lobby, can, seats, seat }) {
  /** @param {string} name @param {string | number} value @param {string} label */
  const choice = (name, value, label, chosen = false) =>
    closing(label, () => chosen || ask(name, value), "", { "aria-pressed": name !== "remove" && String(chosen) });
  const others = seats.filter((_, index) => index !== seat);
  const own = lobby && can.includes("pace") && [
    h("h3", {}, word("turn_time")),
    row(lobby.paces.map(([pace, label]) => choice("pace", pace, label, pace === lobby.pace))),
    h("h3", {}, word("dice_each")),
    row([5, 3].map((dice) => choice("dice", dice, diceWords(dice), dice === lobby.dice))),
    others.length > 0 && h("h3", {}, word("remove")),
    row(others.map(({ name }) => choice("remove", name, name))),
  ];
  const leave = () => confirm(word("sure_leave_lobby"), "yes_leave", () => ask("leave"));
  openSheet(word("options"), own || h("p", {}, word("openers_options")), key(word("leave"), leave));
}
