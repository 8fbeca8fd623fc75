// Who is looking at which chat, and the requests made in their name.

import { $, toast } from "./dom.js";
import { errorText } from "./words.js";

// `screen` is the server's last word on this player's chat.
export const here = {
  player: Number(sessionStorage.player) || 0,
  chat: sessionStorage.chat === "private" ? "private" : "group",
  screen: null,
};

export async function request(action, values = {}, signal = undefined) {
  const response = await fetch(`/api/${action}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ player: here.player, chat: here.chat, ...values }),
    signal,
  });
  const body = await response.json();
  if (!response.ok) throw Object.assign(new Error(body.message), { key: body.error });
  return body;
}

// Like `request`, but a failure becomes a toast and gives undefined.
export const attempt = (action, values) =>
  request(action, values).catch((error) => toast(errorText(error)));

let looking = new AbortController();
const arrivals = [];

// Resolves once the place is drawn.
export function go(place) {
  Object.assign(here, place);
  Object.assign(sessionStorage, { player: here.player, chat: here.chat });
  // Until the other chat is drawn, a tap on this one would be sent to the wrong place.
  $("scroller").inert = true;
  looking.abort();
  return new Promise((resolve) => arrivals.push(resolve));
}

// Send a line that starts with a command. In a group it names the bot, so that it always arrives.
export function command(line) {
  const addressee = here.chat === "private" ? "" : `@${here.screen.bot.username}`;
  return attempt("say", { text: line.replace(/^(\/\w+)(@\w+)?/, `$1${addressee}`) });
}

export function startBot(parameter) {
  go({ chat: "private" });
  return command(`/start ${parameter ?? ""}`);
}

// Call `draw` with each new screen, for ever.
export async function follow(draw) {
  let version = null;
  for (;;) {
    const { signal } = (looking = new AbortController());
    let screen;
    try {
      if (!here.screen) await request("visit", { languages: navigator.languages }, signal);
      screen = await request("look", { version }, signal);
      signal.throwIfAborted();
    } catch (error) {
      version = null;
      if (signal.aborted) continue;
      $("offline").textContent = errorText(error);
      $("offline").hidden = false;
      await new Promise((resolve) => setTimeout(resolve, 1000));
      continue;
    }
    version = screen.version;
    Object.assign(here, { screen, player: screen.me });
    $("offline").hidden = true;
    $("scroller").inert = false;
    draw(screen);
    for (const arrive of arrivals.splice(0)) arrive();
  }
}
