// The open chat's bubbles.

import { attempt, command, here } from "./client.js";
import { quoted, replyTo } from "./composer.js";
import { $, avatar, h, sync, tint } from "./dom.js";
import { formatted } from "./entities.js";
import { keyboard, wantedWidth } from "./keyboard.js";
import { written } from "./times.js";
import { language, word } from "./words.js";

let newest;

export function drawMessages(messages) {
  const place = `${here.player} ${here.chat} ${language}`;
  const own = messages.findLast((message) => message.sender.id === here.player);
  const items = messages.map((message, index) => {
    const previous = messages[index - 1];
    const first = previous?.sender.id !== message.sender.id || previous.joined;
    const unheard = message === own && mayBeForBot(message, index === messages.length - 1);
    return { ...message, place, first, unheard };
  });
  $("messages").className = here.chat;
  sync($("messages"), items, (message) => (message.joined ? notice : article)(message));

  // The scroller grows upward, so it stays at the bottom unless the reader has left it.
  if (newest !== `${place} ${own?.id}`) $("scroller").scrollTop = 0;
  newest = `${place} ${own?.id}`;
}

const find = (message, type) => message.entities.find((entity) => entity.type === type);

// Links are for the other people, and so is talk that the chat has moved on from.
const mayBeForBot = (message, isLast) =>
  message.withheld && Boolean(find(message, "bot_command") || (isLast && !find(message, "url")));

const notice = ({ sender }) =>
  h("p", { class: "service" }, word("joined", { name: sender.first_name }));

function article(message) {
  const { sender, photo } = message;
  const mine = sender.id === here.player;
  const signed = !mine && here.chat === "group";
  const shape = photo && (photo.width >= photo.height ? "landscape" : "portrait");
  return h(
    "article",
    {
      class: [mine ? "mine" : "theirs", message.first && "first", shape].filter(Boolean).join(" "),
      "aria-label": sender.first_name,
      "data-id": message.id,
      "--keys": `${wantedWidth(message.keyboard)}px`,
      "--ratio": photo ? photo.width / photo.height : 1,
      tabindex: -1,
    },
    h(
      "div",
      { class: "bubble" },
      signed && (sender.is_bot ? h("span", { class: "avatar bot" }) : avatar(sender.id, sender.first_name)),
      byline(message, signed && message.first),
      message.reply && quoted(message.reply.name, message.reply.text),
      photo && picture(photo),
      h("div", { class: "text" }, formatted(message.text, message.entities), stamp(message)),
      sender.is_bot && bell(message.silent ? "silent" : "rang"),
      h("button", { class: "reply", "aria-label": word("reply"), title: word("reply"), onclick: () => replyTo(message) }),
    ),
    message.keyboard.length > 0 && keyboard(message),
    message.unheard && hint(message),
  );
}

function byline({ sender, viaBot }, named) {
  const via = viaBot && h("span", {}, named && " ", word("via", { name: here.screen.bot.username }));
  return (named || via) && h("div", { class: `sender ${tint(sender.id)}` }, named && h("bdi", {}, sender.first_name), via);
}

const picture = ({ url, width, height }) =>
  h("a", { class: "photo", href: url, target: "_blank" }, h("img", { src: url, width, height, alt: word("photo") }));

function stamp({ date, edited }) {
  const time = written(date, "t");
  return h("time", { class: "stamp" }, edited ? `${word("edited")} ${time}` : time);
}

const bell = (sound) => h("span", { class: `bell ${sound}`, role: "img", "aria-label": word(sound), title: word(sound) });

// Says that privacy mode withheld a message, and sends it again in a way that arrives.
function hint(message) {
  const marked = find(message, "bot_command");
  const lastOfBot = () => here.screen.messages.findLast(({ sender }) => sender.is_bot);
  let again;
  if (marked) {
    const line = message.text.slice(marked.offset);
    again = h("button", { onclick: () => command(line) }, word("send_command", { command: line.match(/^\/\w+/)[0] }));
  } else if (lastOfBot()) {
    const onclick = () => attempt("say", { text: message.text, reply_to: lastOfBot()?.id });
    again = h("button", { onclick }, word("send_reply"));
  }
  return h("div", { class: "hint", role: "note" }, word("withheld"), again);
}
