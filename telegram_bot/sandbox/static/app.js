// The frame around the chat: players, chats, language and the welcome.

import { attempt, command, follow, go, here, request, startBot } from "./client.js";
import { drawComposer, moveComposer } from "./composer.js";
import { $, avatar, h, sync } from "./dom.js";
import { openApp } from "./links.js";
import { drawMessages } from "./messages.js";
import { errorText, language, languages, speak, word } from "./words.js";

let place;

function draw(screen) {
  const me = screen.players.find(({ id }) => id === screen.me);
  speak(me.language);
  $("language").value = language;
  drawPlayers(screen.players);
  drawChats(me, screen);
  const before = place;
  place = `${here.player} ${here.chat}`;
  if (place !== before) {
    moveComposer(before, place);
    $("toast").replaceChildren();
    $("players").querySelector("[aria-pressed=true]").scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  $("welcome").hidden = screen.messages.some((message) => message.sender.is_bot);
  drawMessages(screen.messages);
  drawComposer(me, screen);
  $("menu-app").hidden = here.chat !== "private" || !screen.menuButton;
}

// A badge is left out of its button's name, which thus stays the same, and describes it instead.
function badged(attributes, { count, mentioned, rang }, ...children) {
  if (!count) return h("button", attributes, ...children);
  const news = mentioned ? word("mentioned") : word("unread", { count });
  const about = rang ? news : word("quietly", { news });
  const figure = count > 99 ? "99+" : count;
  const badge = h("span", { class: `badge ${rang ? "rang" : ""}`, title: about }, mentioned ? "@" : figure);
  return h("button", { ...attributes, "aria-description": about }, ...children, badge);
}

function drawPlayers(players) {
  const items = players.map(({ id, name, news }) => {
    const current = id === here.player;
    return { id, name, current, news: current ? {} : news.own, language };
  });
  sync($("players"), items, ({ id, name, current, news }) =>
    badged(
      { "aria-label": name, title: name, "aria-pressed": String(current), onclick: () => go({ player: id }) },
      news,
      avatar(id, name),
      h("bdi", {}, name),
    ),
  );
}

function drawChats(me, screen) {
  const about = { group: screen.title, private: word("private_with", { name: me.name }) };
  const items = Object.entries(about).map(([chat, subtitle]) => {
    return { chat, title: word(chat), subtitle, news: me.news[chat], current: chat === here.chat };
  });
  sync($("chats"), items, ({ chat, title, subtitle, news, current }) =>
    badged(
      { "aria-label": title, "aria-current": current, onclick: () => go({ chat }) },
      news,
      h("span", { class: "titles" }, h("b", {}, title), h("small", {}, subtitle)),
    ),
  );
}

function play(chat) {
  go({ chat });
  command("/cacho");
}

for (const [code, name] of languages) {
  $("language").append(h("option", { value: code, "aria-label": name }, code.toUpperCase()));
  $("new-language").append(h("option", { value: code }, name));
}
$("language").onchange = () => attempt("set-language", { language: $("language").value });
$("play-computer").onclick = () => play("private");
$("play-live").onclick = () => startBot().then(() => openApp("play"));
$("menu-app").onclick = () => openApp(null);
$("play-group").onclick = () => play("group");

$("add").onclick = () => {
  $("new-name").value = $("new-error").textContent = "";
  $("new-language").value = language;
  $("new-player").showModal();
};
$("new-cancel").onclick = () => $("new-player").close();
$("new-player-form").onsubmit = async (event) => {
  event.preventDefault();
  try {
    const values = { name: $("new-name").value, language: $("new-language").value };
    go({ player: await request("add-player", values), chat: "group" });
    $("new-player").close();
  } catch (error) {
    $("new-error").textContent = errorText(error);
  }
};

follow(draw);
