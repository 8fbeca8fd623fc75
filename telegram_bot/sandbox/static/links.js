// Where a link leads: Telegram's own stay in the page, and any other opens a tab.

import { attempt, go, here, startBot } from "./client.js";
import { type } from "./composer.js";
import { launch } from "./launcher.js";
import { word } from "./words.js";

export function openLink(address) {
  const url = URL.parse(address.startsWith("t.me/") ? `https://${address}` : address);
  if (!["http:", "https:"].includes(url?.protocol)) return;
  const path = url.host === "t.me" && url.pathname.toLowerCase().replace(/\/$/, "");
  const query = url.searchParams;
  if (path === "/share/url" || path === "/share") {
    typeInGroup([query.get("url"), query.get("text")].filter(Boolean).join("\n"));
  } else if (path !== `/${here.screen.bot.username}`) {
    window.open(url, "_blank", "noopener,noreferrer");
  } else if (query.has("startapp")) {
    openApp(query.get("startapp"));
  } else if (query.has("start")) {
    startBot(query.get("start"));
  } else {
    go({ chat: query.has("startgroup") ? "group" : "private" });
  }
}

export async function openApp(code) {
  const initData = await attempt("launch", { code });
  if (initData) launch(initData, word("live_table"), openLink);
}

// Telegram would ask which chat to share with. Here there is only the group.
export async function typeInGroup(text) {
  await go({ chat: "group" });
  type(text);
}
