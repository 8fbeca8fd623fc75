// A message's inline keyboard, and what its buttons do.

import { attempt, here } from "./client.js";
import { type } from "./composer.js";
import { h, popup, toast } from "./dom.js";
import { openApp, openLink, typeInGroup } from "./links.js";
import { word } from "./words.js";

const KEY_MARGINS = 24; // pixels that a button wants beyond its label

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `500 15px ${getComputedStyle(document.body).fontFamily}`;
const widest = (texts) => Math.max(...texts.map((text) => ruler.measureText(text).width));

// The pixels in which every label fits on one line, the buttons of a row being equal.
export const wantedWidth = (rows) =>
  Math.max(0, ...rows.map((row) => row.length * (widest(row.map(({ text }) => text)) + KEY_MARGINS)));

export function keyboard(message) {
  const rows = message.keyboard.map((row) => h("div", {}, row.map((button) => key(message, button))));
  return h("div", { class: "keyboard", role: "group", "aria-label": word("buttons") }, rows);
}

// A label that lacks room wraps between words, and shrinks until its longest word fits.
function key(message, button) {
  const attributes = {
    class: [button.style, !button.callback_data && "outward"].filter(Boolean).join(" "),
    "--longest-word": widest(button.text.split(" ")) / 15,
    onclick: (event) => press(message, button, event.currentTarget),
  };
  return h("button", attributes, h("span", {}, button.text));
}

function press(message, button, element) {
  if (button.callback_data) return tap(message, button.callback_data, element);
  if (button.url) return openLink(button.url);
  if (button.web_app) return openApp(new URL(button.web_app.url).searchParams.get("startapp"));
  if (button.copy_text) return copy(button.copy_text.text);
  const mention = `@${here.screen.bot.username}`;
  if ("switch_inline_query_current_chat" in button) {
    return type(`${mention} ${button.switch_inline_query_current_chat}`);
  }
  return typeInGroup(`${mention} ${button.switch_inline_query ?? button.switch_inline_query_chosen_chat.query ?? ""}`);
}

async function tap(message, data, element) {
  const { player } = here;
  element.setAttribute("aria-busy", true);
  const answer = await attempt("tap", { message: message.id, data });
  element.removeAttribute("aria-busy");
  if (here.player !== player) return; // the answer may hold the other player's dice
  if (answer?.url) openLink(answer.url);
  else if (answer?.text) (answer.alert ? popup : toast)(answer.text);
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast(word("copied"));
  } catch {
    popup(text); // to copy by hand
  }
}
