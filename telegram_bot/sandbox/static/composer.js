// The text box, with replies, the command menu and inline mode.

import { attempt, command, here, startBot } from "./client.js";
import { $, h } from "./dom.js";
import { word } from "./words.js";

const INLINE_PAUSE_MS = 250;

const drafts = new Map();
let replied = null;
let asking = 0; // numbers each look-up, so that a late answer to an old one is dropped

export const quoted = (name, text) =>
  h("div", { class: "quoted" }, h("bdi", {}, name), h("span", {}, text || word("photo")));

export function replyTo(message) {
  replied = message;
  $("replying").hidden = !message;
  if (!message) return;
  const title = word("replying_to", { name: message.sender.first_name });
  $("replied").replaceChildren(quoted(title, message.text));
  $("text").focus();
}

export function type(text) {
  $("text").value = text;
  $("text").focus();
  suggest();
}

function resetComposer() {
  replyTo(null);
  closeSuggestions();
}

// Each player keeps a draft in each chat.
export function moveComposer(from, to) {
  drafts.set(from, $("text").value);
  $("text").value = drafts.get(to) ?? "";
  resetComposer();
}

export function drawComposer(me, screen) {
  const locked = here.chat === "private" && !screen.started;
  $("composer").hidden = locked;
  $("start").hidden = !locked;
  $("text").placeholder = word("write_as", { name: me.name });
  if (!replied || screen.messages.some(({ id }) => id === replied.id)) return;
  // The board is posted anew on each turn: a reply being typed moves on to the new one.
  const hasBoard = (message) => message.sender.is_bot && message.keyboard.length > 0;
  const board = screen.messages.findLast((message) => message.id > replied.id && hasBoard(message));
  if (!hasBoard(replied)) replyTo(null);
  else if (board) replyTo(board);
}

function show(nodes) {
  $("suggestions").replaceChildren(...nodes);
  $("suggestions").hidden = !nodes.length;
  $("menu").setAttribute("aria-expanded", nodes.length > 0);
}

function closeSuggestions() {
  asking += 1;
  show([]);
}

function suggestion(title, description, choose) {
  const onclick = () => {
    $("text").value = "";
    resetComposer();
    choose();
  };
  return h("button", { onclick }, h("b", {}, title), " ", h("span", {}, description));
}

async function showCommands(prefix) {
  const turn = ++asking;
  const menu = (await attempt("menu")) ?? [];
  if (turn !== asking) return;
  const matches = menu.filter((item) => item.command.startsWith(prefix.toLowerCase()));
  show(matches.map((item) => suggestion(`/${item.command}`, item.description, () => command(`/${item.command}`))));
}

async function showResults(query) {
  const turn = ++asking;
  await new Promise((resolve) => setTimeout(resolve, INLINE_PAUSE_MS));
  const answer = turn === asking && (await attempt("inline", { query }));
  if (!answer || turn !== asking) return;
  const nodes = answer.results.map(({ id, title, description }) =>
    suggestion(title, description, () => attempt("choose", { result: id })),
  );
  const { button } = answer;
  if (button) nodes.unshift(suggestion(button.text, "", () => startBot(button.start_parameter)));
  show(nodes.length ? nodes : [h("p", {}, word("no_results"))]);
}

function suggest() {
  const text = $("text").value;
  const mention = `@${here.screen.bot.username}`;
  if (text.toLowerCase().startsWith(`${mention} `)) return showResults(text.slice(mention.length + 1));
  if (/^\/\w*$/.test(text)) return showCommands(text.slice(1));
  if (text.toLowerCase().startsWith("@bot ")) return type(mention + text.slice("@bot".length));
  closeSuggestions();
  if (text && mention.startsWith(text.toLowerCase())) {
    show([suggestion(mention, "", () => type(`${mention} `))]);
  }
}

$("text").oninput = suggest;
$("text").onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  $("composer").requestSubmit();
};
$("menu").onclick = () => ($("suggestions").hidden ? showCommands("") : closeSuggestions());
$("cancel-reply").onclick = () => replyTo(null);
$("start").onclick = () => startBot();
$("scroller").addEventListener("click", closeSuggestions, { capture: true });
document.addEventListener("keydown", (event) => event.key === "Escape" && resetComposer());

$("composer").onsubmit = async (event) => {
  event.preventDefault();
  const text = $("text").value;
  if (!text.trim()) return;
  const values = { text, reply_to: replied?.id };
  $("text").value = "";
  resetComposer();
  if ((await attempt("say", values)) === undefined) $("text").value ||= text;
};
