// Where each message goes.

import { reopen } from "./bidding.js";
import { setClock } from "./clock.js";
import { $, announce, h, present } from "./dom.js";
import { feel } from "./feel.js";
import { drawHome } from "./home.js";
import { closeRecap, openRecap } from "./recap.js";
import { jeer } from "./seats.js";
import { closeSheet, openMenu, openTaunts, openTutor, toast } from "./sheets.js";
import { abandon, redraw, show, take } from "./show.js";
import { ask, connect, line } from "./socket.js";
import { drawVote } from "./table.js";
import { firstCode, firstLanguage, openLink } from "./telegram.js";
import { list, speak, word } from "./words.js";

/** The `startapp` that goes straight to a game against the computer. */
const QUICK_GAME = "play";
const RETRY_MS = 1000;

const latest = () => /** @type {Frame} */ (show.latest);
let quick = firstCode === QUICK_GAME;

/** @param {Message} message @param {boolean} first */
async function receive(message, first) {
  if ("lang" in message) await speak(message.lang).catch(() => {});
  $("trouble").hidden = true;
  if (first) await abandon();
  if ("step" in message) {
    if (message.code !== show.latest?.code || $("game").hidden) [closeSheet, closeRecap].forEach((close) => close());
    else if (show.latest.lobby && !message.lobby) closeSheet();
    if (first || message.step !== show.latest?.step) reopen();
    [$("home").hidden, $("game").hidden] = [true, false];
    setClock(message.clock);
    drawVote(message);
    take(message, first);
  } else if ("home" in message) {
    if (quick) ask("play", ["facil", "normal", "experto"]);
    [$("home").hidden, $("game").hidden, quick] = [quick, true, false];
    closeRecap();
    drawHome(message);
  } else if ("here" in message) {
    latest().here = message.here;
    setClock(message.clock);
    redraw();
  } else if ("refused" in message) {
    $("home").hidden = !$("game").hidden;
    feel("refused");
    reopen();
    redraw();
    toast(message.refused, message.rule !== null);
  } else if ("taunt" in message) {
    jeer(message.seat, list("taunts")[message.taunt]);
    announce(`${latest().seats[message.seat].name}: ${list("taunts")[message.taunt]}`);
  } else if ("sheet" in message) openTutor(latest(), message);
  else if ("recap" in message) openRecap(latest(), message);
  else if ("go" in message) connect(message.go);
  else if ("open" in message) openLink(message.open);
}

/** Without words the page could not even say that it has none. @returns {Promise<void>} */
const firstWords = () => speak(firstLanguage).catch(() => new Promise((again) => setTimeout(again, RETRY_MS)).then(firstWords));

// One at a time and in order, though one may have to wait for its language's words.
let received = firstWords();
line.onmessage = (message, first) => {
  received = received.then(() => receive(message, first)).catch(reportError);
};
line.ontrouble = (trouble) => {
  const ways = {
    no_table: h("button", { onclick: () => connect("") }, word("home")),
    elsewhere: h("button", { onclick: () => connect() }, word("play_here")),
  };
  $("trouble").replaceChildren(...present([word(trouble), new Map(Object.entries(ways)).get(trouble)]));
  $("trouble").hidden = false;
  setClock(null);
  redraw();
};

$("menu").onclick = () => openMenu(latest);
$("tutor").onclick = () => openTutor(latest());
$("hint").onclick = () => ask("hint");
$("taunt").onclick = openTaunts;
$("replay").onclick = show.replay;

received.then(() => connect(quick ? "" : firstCode));
