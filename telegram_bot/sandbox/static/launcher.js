// Opening the live table as Telegram Web would: in a frame, with signed launch data and a theme.

const THEMES = {
  light: { bg_color: "#ffffff", text_color: "#14191e", button_color: "#1f6fb0", button_text_color: "#ffffff" },
  dark: { bg_color: "#18222d", text_color: "#f1f4f7", button_color: "#2b79bd", button_text_color: "#ffffff" },
};

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("app"));
const dark = matchMedia("(prefers-color-scheme: dark)");
const theme = () => THEMES[dark.matches ? "dark" : "light"];
const frame = () => dialog.querySelector("iframe");

/**
 * @param {string} initData
 * @param {string} title
 * @param {(link: string) => void} openLink For the page's links into Telegram.
 */
export function launch(initData, title, openLink) {
  const fragment = new URLSearchParams({
    tgWebAppData: initData,
    tgWebAppVersion: "9.0",
    tgWebAppPlatform: "sandbox",
    tgWebAppThemeParams: JSON.stringify(theme()),
  });
  frame()?.remove();
  dialog.append(Object.assign(document.createElement("iframe"), { title, src: `/app#${fragment}` }));
  if (!dialog.open) dialog.showModal();
  window.onmessage = ({ source, data }) => {
    const event = source === frame()?.contentWindow && JSON.parse(data);
    if (event.eventType !== "web_app_open_tg_link") return;
    dialog.close();
    openLink(`https://t.me${event.eventData.path_full}`);
  };
}

dialog.addEventListener("close", () => dialog.open || frame()?.remove());
dark.addEventListener("change", () => {
  const event = { eventType: "theme_changed", eventData: { theme_params: theme() } };
  frame()?.contentWindow?.postMessage(JSON.stringify(event), location.origin);
});
