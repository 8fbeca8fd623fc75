// Telling what happened at a pace that people can follow: computer moves one by one, then a reveal.

import { $, announce } from "./dom.js";
import { feel } from "./feel.js";
import { drawPanel } from "./panels.js";
import { shakeCups } from "./seats.js";
import { ask } from "./socket.js";
import { drawTable } from "./table.js";
import { inSight } from "./telegram.js";
import { moveWords, word } from "./words.js";

// Together under the 10 seconds for which the server holds the clock.
const MS = { thinking: 750, allThinking: 2200, call: 1000, lift: 700, die: 380, allDice: 2300, verdict: 3300 };
// With a clock running, a reveal gives way once so many wait behind it. The server holds it for that many.
const MOST_REVEALS = 2;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** What is still to be told. The first may be half told. @type {Frame[]} */
let queue = [];
/** The last frame that was drawn as it stands. @type {Frame | undefined} */
let drawn;
let [running, skipping, suspended, abandoned] = [false, false, false, false];
let told = Promise.resolve();
let wake = () => {};

export const show = {
  /** @type {Frame | undefined} */
  latest: undefined,
  /** @type {Lifted | null} */
  last: null,
  skip() {
    skipping = running;
    wake();
  },
  replay() {
    if (running || !drawn || !show.last) return;
    ask("replay");
    told = run(reveal.bind(null, drawn, show.last));
  },
};

const behind = () => Boolean(show.latest?.clock) && queue.flatMap((frame) => frame.lifted).length >= MOST_REVEALS;
const unseen = () => suspended || abandoned;

/** @param {Frame} frame @param {boolean} first Of a connection: a missed reveal is told only if no clock of mine runs. */
export function take(frame, first) {
  const missed = frame.code === drawn?.code && frame.lifted[0]?.id !== show.last?.id;
  const pressed = frame.clock && frame.legal.length;
  if (first && (!missed || pressed)) [drawn, show.last, frame.lifted] = [undefined, frame.lifted[0] ?? null, []];
  show.latest = frame;
  queue.push(frame);
  if (behind()) show.skip();
  if (!running) told = run();
}

/** What was being told belongs to another connection, and perhaps to another table. */
export async function abandon() {
  [queue, abandoned] = [[], true];
  wake();
  await told;
  abandoned = false;
}

/** While another screen has the table, nothing is drawn or played. @param {boolean} on */
export function suspend(on) {
  suspended = on;
  show.skip();
  redraw();
}

export function redraw() {
  if (!running && drawn) draw({ frame: drawn });
}

/** @param {() => Promise<void>} [opening] */
async function run(opening) {
  running = true;
  try {
    await opening?.();
    for (; queue.length; queue.shift()) await tell(queue[0]).catch(reportError);
  } finally {
    running = skipping = false;
    redraw();
  }
}

/** @param {number} ms */
function pause(ms) {
  if (skipping || unseen() || !inSight()) return undefined;
  return new Promise((resolve) => {
    wake = () => resolve(undefined);
    setTimeout(resolve, ms);
  });
}

/** @param {Scene} scene */
function draw(scene) {
  if (unseen() || !show.latest) return;
  const frame = { ...scene.frame, here: show.latest.here };
  drawTable({ ...scene, frame });
  drawPanel({ ...scene, frame }, show);
}

/** @param {string} what */
const effect = (what) => skipping || unseen() || feel(what);

/** @param {string} text */
const say = (text) => abandoned || announce(text);

/** @param {Frame} frame */
async function tell(frame) {
  let before = drawn;
  for (let lifted; (lifted = frame.lifted.shift()); ) {
    skipping = behind();
    if (before?.round === lifted.round) await moves(before, lifted, lifted.caller);
    show.last = lifted;
    await reveal(before ?? frame, lifted);
    before = before && { ...frame, round: -1 };
  }
  if (before && frame.phase === "bidding") {
    const fresh = before.round !== frame.round || before.phase === "obligar" || before.phase === "lobby";
    if (fresh) {
      $("toast").replaceChildren();
      draw({ frame: { ...frame, moves: [], movers: [], turn: frame.opener }, playback: true });
      shakeCups();
      effect("deal");
    }
    await moves(fresh ? { ...frame, moves: [] } : before, frame);
  }
  if (frame.step !== drawn?.step) $("toast").replaceChildren();
  if (!abandoned && frame.legal.length && (frame.step !== drawn?.step || !drawn.legal.length)) {
    feel("turn");
    say(word(frame.phase === "obligar" ? "will_you_obligar" : "your_turn"));
  }
  if (frame.result && drawn && !drawn.result) say(frame.result.text);
  drawn = frame;
  draw({ frame, playback: queue.length > 1 });
}

/**
 * The moves that `base` has not shown yet. A computer seems to think before each of its own.
 * @param {Frame} base @param {Frame | Lifted} round @param {number} [caller]
 */
async function moves(base, round, caller) {
  const actors = [...round.movers, ...(caller === undefined ? [] : [caller])];
  const thinking = Math.min(MS.thinking, MS.allThinking / (actors.length - base.moves.length));
  for (let made = base.moves.length; made < actors.length; made++) {
    const { name, level, away } = base.seats[actors[made]];
    if (level || away) {
      const sofar = { moves: round.moves.slice(0, made), movers: round.movers.slice(0, made) };
      draw({ frame: { ...base, ...sofar, turn: actors[made] }, playback: true });
      await pause(thinking);
    }
    if (made < round.moves.length) {
      effect("move");
      say(`${name}: ${moveWords(round.moves[made])}`);
    }
  }
}

/** The table as it was at the end of that round. @param {Frame} base @param {Lifted} lifted @returns {Frame} */
export function atTheEnd(base, lifted) {
  const own = base.round === lifted.round && base.phase === "bidding";
  const cups = own ? base.cups : (lifted.cups ?? lifted.dice.map((held) => Array(held))).map((cup) => Array.from(cup, () => 0));
  const seats = base.seats.map((seat, index) => ({ ...seat, dice: cups[index].length }));
  return { ...base, cups, seats, obligar: lifted.obligar, siciliana: own && base.siciliana, wild: !own || base.wild };
}

/** @param {Frame} base @param {Lifted} lifted */
async function reveal(base, lifted) {
  const [frame, all] = [atTheEnd(base, lifted), lifted.counted?.length ?? 0];
  /** @param {"call" | "count" | "verdict"} stage @param {number} lit */
  const stageOf = (stage, lit) => draw({ frame, playback: true, reveal: { lifted, stage, lit } });
  $("toast").replaceChildren();
  if (lifted.cups && !stillness.matches) {
    stageOf("call", 0);
    effect("call");
    await pause(MS.call);
    for (let lit = 0; lit <= all; lit++) {
      stageOf("count", lit);
      if (lit) effect("count");
      await pause(lit ? Math.min(MS.die, MS.allDice / all) : MS.lift);
    }
  }
  stageOf("verdict", all);
  say(lifted.text);
  effect(lifted.seat !== frame.seat ? "move" : lifted.change < 0 ? "lose" : "win");
  await pause(stillness.matches ? 2 * MS.verdict : MS.verdict);
}
