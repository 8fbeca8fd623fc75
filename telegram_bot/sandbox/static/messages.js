// The open chat: bubbles and inline keyboards.

import { attempt, go, here, openLink } from "./client.js";
import { quoted, replyTo, type } from "./composer.js";
import { $, h, popup, sync, tint, toast } from "./dom.js";
import { formatted } from "./entities.js";
import { language, word } from "./words.js";

let newest;

export function drawMessages(messages) {
  const place = `${here.player} ${here.chat} ${language}`;
  const items = messages.map((message, index) => {
    const previous = messages[index - 1];
    const first = previous?.sender.id !== message.sender.id || previous.joined;
    return { ...message, place, first };
  });
  sync($("messages"), items, (message) => (message.joined ? notice : article)(message));

  // The scroller grows upward, so it stays at the bottom unless the reader has left it.
  const own = messages.findLast((message) => message.sender.id === here.player);
  if (newest !== `${place} ${own?.id}`) $("scroller").scrollTop = 0;
  newest = `${place} ${own?.id}`;
}

const notice = ({ sender }) =>
  h("p", { class: "service" }, word("joined", { name: sender.first_name }));

function article(message) {
  const { sender } = message;
  const mine = sender.id === here.player;
  const named = message.first && !mine && here.chat === "group";
  return h(
    "article",
    {
      class: `${mine ? "mine" : "theirs"} ${message.first ? "first" : ""}`,
      "aria-label": sender.first_name,
      "data-id": message.id,
      tabindex: -1,
    },
    h(
      "div",
      { class: "bubble" },
      named && h("bdi", { class: `sender ${tint(sender.id)}` }, sender.first_name),
      message.viaBot && h("div", { class: "via" }, word("via", { name: here.screen.bot.username })),
      message.reply && quoted(message.reply.name, message.reply.text),
      message.photo && picture(message.photo),
      h("div", { class: "text" }, formatted(message.text, message.entities), stamp(message)),
      h("button", { class: "reply", "aria-label": word("reply"), title: word("reply"), onclick: () => replyTo(message) }),
    ),
    message.keyboard.length > 0 && keyboard(message),
    message.withheld && h("p", { class: "hint", role: "note" }, word("withheld")),
  );
}

const picture = ({ url, width, height }) =>
  h("a", { href: url, target: "_blank" }, h("img", { src: url, width, height, alt: word("photo") }));

function stamp({ date, edited }) {
  const when = new Date(date * 1000);
  const time = when.toLocaleTimeString(language, { timeStyle: "short", hourCycle: "h23" });
  return h("time", { datetime: when.toISOString() }, edited ? `${word("edited")} ${time}` : time);
}

function keyboard(message) {
  const key = (button) => {
    const onclick = (event) => press(message, button, event.currentTarget);
    return h("button", { class: !button.callback_data && "outward", onclick }, button.text);
  };
  const rows = message.keyboard.map((row) => h("div", {}, row.map(key)));
  return h("div", { class: "keyboard", role: "group", "aria-label": word("buttons") }, rows);
}

async function press(message, button, element) {
  if (button.url) return openLink(button.url);
  if (!button.callback_data) {
    if ("switch_inline_query" in button) go({ chat: "group" });
    const query = button.switch_inline_query ?? button.switch_inline_query_current_chat;
    return type(`@${here.screen.bot.username} ${query}`);
  }
  const { player } = here;
  element.setAttribute("aria-busy", true);
  const answer = await attempt("tap", { message: message.id, data: button.callback_data });
  element.removeAttribute("aria-busy");
  if (here.player !== player) return; // the answer may hold the other player's dice
  if (answer?.url) openLink(answer.url);
  else if (answer?.text) (answer.alert ? popup : toast)(answer.text);
}
