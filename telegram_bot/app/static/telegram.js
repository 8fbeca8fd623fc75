// Telegram's side of the page: launch data, theme, safe areas, and the events that it takes.

const launch = new URLSearchParams(location.hash.slice(1));
const query = new URLSearchParams(location.search);
const parentOrigin = launch.get("tgWebAppPlatform") === "sandbox" ? location.origin : "https://web.telegram.org";
const root = document.documentElement;

export const initData = launch.get("tgWebAppData") ?? "";
const signed = new URLSearchParams(initData);

/** @param {unknown} text */
function parsed(text) {
  try {
    return JSON.parse(String(text)) ?? {};
  } catch {
    return {};
  }
}

export const firstCode = query.get("startapp") ?? query.get("tgWebAppStartParam") ?? signed.get("start_param") ?? "";
export const firstLanguage = String(parsed(signed.get("user")).language_code ?? navigator.language).split("-")[0];

/** @param {string} eventType */
export function post(eventType, eventData = {}) {
  if (window.TelegramWebviewProxy) window.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  else if (parent !== window) parent.postMessage(JSON.stringify({ eventType, eventData }), parentOrigin);
}

/** @param {string} link One of t.me. */
export function openLink(link) {
  const { pathname, search } = new URL(link);
  post("web_app_open_tg_link", { path_full: pathname + search });
}

/** What the back button closes, the last first. With nothing here, it closes the whole page. @type {Set<() => void>} */
const backs = new Set();
const showBack = () => post("web_app_setup_back_button", { is_visible: backs.size > 0 });

/** @param {() => void} close @param {boolean} on */
export function offerBack(close, on) {
  const offered = backs.size > 0;
  if (on) backs.add(close);
  else backs.delete(close);
  if (offered !== backs.size > 0) showBack();
}

/** @param {Record<string, string>} theme */
function wear(theme) {
  const colour = (/** @type {string} */ name) => /^#[0-9a-f]{6}$/i.exec(theme[`${name}_color`])?.[0] ?? null;
  for (const name of ["bg", "text", "button", "button_text"]) {
    root.style.setProperty(`--tg-${name.replace("_", "-")}`, colour(name));
  }
  const background = colour("bg");
  const green = background && parseInt(background.slice(3, 5), 16);
  const dark = typeof green === "number" ? green < 128 : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.scheme = dark ? "dark" : "light";
}

/** @param {string} event @param {any} data */
function receiveEvent(event, data) {
  const area = { safe_area_changed: "safe", content_safe_area_changed: "content" }[event];
  for (const side of area ? ["top", "bottom", "left", "right"] : []) {
    root.style.setProperty(`--tg-${area}-${side}`, `${Number(data?.[side]) || 0}px`);
  }
  if (event === "back_button_pressed") [...backs].pop()?.();
  if (event === "theme_changed") wear(data?.theme_params ?? {});
  if (event === "visibility_changed") setMinimised(!data?.is_visible);
}

let minimised = false;

/** @param {boolean} now */
function setMinimised(now) {
  minimised = now;
  document.dispatchEvent(new Event("visibilitychange"));
}

export const inSight = () => !minimised && !document.hidden;

Object.assign(window, { Telegram: { WebView: { receiveEvent } }, TelegramGameProxy: { receiveEvent } });
addEventListener("message", ({ source, origin, data }) => {
  if (source === parent && origin === parentOrigin) receiveEvent(parsed(data).eventType, parsed(data).eventData);
});
wear(parsed(launch.get("tgWebAppThemeParams")));
for (const wish of ["ready", "expand", "request_theme", "request_safe_area", "request_content_safe_area"]) {
  post(`web_app_${wish}`);
}
showBack(); // Telegram may still be showing it from before a reload.
