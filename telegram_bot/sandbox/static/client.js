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

export function go(place) {
  Object.assign(here, place);
  Object.assign(sessionStorage, { player: here.player, chat: here.chat });
  // Until the other chat is drawn, a tap on this one would be sent to the wrong place.
  $("scroller").inert = true;
  looking.abort();
}

// A command as Telegram's menu sends it: in a group it names the bot, so that it always arrives.
export function command(text) {
  const bare = here.chat === "private" || text.includes("@");
  return attempt("say", { text: bare ? text : `${text}@${here.screen.bot.username}` });
}

export function startBot(parameter) {
  go({ chat: "private" });
  return command(`/start ${parameter ?? ""}`);
}

export function openLink(address) {
  const url = URL.parse(address.startsWith("t.me/") ? `https://${address}` : address);
  if (url?.host === "t.me" && url.pathname.toLowerCase() === `/${here.screen.bot.username}`) {
    if (url.searchParams.has("start")) startBot(url.searchParams.get("start"));
    else go({ chat: url.searchParams.has("startgroup") ? "group" : "private" });
  } else if (["http:", "https:"].includes(url?.protocol)) {
    window.open(url, "_blank", "noopener,noreferrer");
  }
}

// Call `draw` with each new screen, for ever.
export async function follow(draw) {
  let version = null;
  for (;;) {
    const { signal } = (looking = new AbortController());
    let screen;
    try {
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
  }
}
