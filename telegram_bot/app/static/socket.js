// The socket: it comes back by itself, and notices a line that has gone dead.

import { inSight, initData } from "./telegram.js";

const QUIET_MS = 10_000;
const ANSWER_MS = 6000;
const LONGEST_WAIT_MS = 4000;
/** The closings after which trying again would not help, and the word for each. */
const FINAL = new Map([[4401, "unsigned"], [4404, "no_table"], [4409, "elsewhere"]]);

/** @type {WebSocket | undefined} */
let socket;
let code = "";
let failures = 0;
let timer = 0;
let putOff = false;

export const line = {
  up: false,
  /** @type {(message: Message, first: boolean) => void} */
  onmessage: () => {},
  /** @type {(trouble: string) => void} */
  ontrouble: () => {},
};

/** @param {string} table Its code, or nothing for the home screen. */
export function connect(table = code) {
  hangUp();
  code = table;
  history.replaceState(null, "", `?startapp=${encodeURIComponent(code)}${location.hash}`);
  const opened = (socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${location.pathname}/ws`));
  expectAnswer();
  opened.onopen = () => opened.send(JSON.stringify({ init: initData, table: code || null }));
  opened.onclose = (event) => lost(event.code);
  opened.onmessage = ({ data }) => {
    const first = !line.up;
    [line.up, failures] = [true, 0];
    clearTimeout(timer);
    timer = setTimeout(() => ask("ping"), QUIET_MS);
    if (first && !inSight()) ask("look", false);
    line.onmessage(JSON.parse(data), first);
  };
}

/** Whether it was sent. Nothing is kept for later: by then it might be another turn. @param {object} message */
export function send(message) {
  if (line.up) socket?.send(JSON.stringify(message));
  return line.up;
}

/** @param {string} name @param {unknown} [value] @param {number} [step] */
export function ask(name, value, step) {
  if (send({ do: name, value, step }) && name === "ping") expectAnswer();
}

function expectAnswer() {
  clearTimeout(timer);
  timer = setTimeout(lost, ANSWER_MS);
}

function hangUp() {
  clearTimeout(timer);
  line.up = putOff = false;
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
}

function lost(closing = 0) {
  hangUp();
  line.ontrouble(FINAL.get(closing) ?? "reconnecting");
  const wait = Math.min(LONGEST_WAIT_MS, 250 * 2 ** failures++) * (0.5 + Math.random() / 2);
  if (!FINAL.has(closing)) timer = setTimeout(retry, wait);
}

/** To connect is to come back to the table, which a hidden page must not do for its player. */
function retry() {
  if (inSight()) connect();
  else putOff = true;
}

document.addEventListener("visibilitychange", () => {
  if (putOff) return retry();
  ask("look", inSight());
  if (inSight()) ask("ping");
});
