// The awning: the way home, the rules, the phones, the sound and the settings.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, dialog } from "../lib/widgets.js";
import { phonesPanel } from "./phones.js";
import { whatHappened } from "./reports.js";

let showing = null;

export function bar(app) {
  const { game, settings } = app.state;
  const tool = (key, icon, onclick, look = "small") => button(t(key), onclick, { icon, look, key });
  const mute = () => app.host("settings", { muted: !settings.muted });
  const invite = () => {
    showing = "phones";
    if (!app.state.phones.open) app.host("phones", { open: true });
  };
  return h(
    "header.bar",
    app.page !== "home" && tool("bar.home", "home", () => app.go("home")),
    h("h1", app.page === "game" ? t(`game.${game.name}`) : "Smart podium"),
    whatHappened(app),
    game && !["game", "home"].includes(app.page) && tool("bar.game", "play", () => app.go("game"), "small gold"),
    tool("how_to", "help", () => (showing = "how_to")),
    tool("phones.title", "phone", invite),
    app.page === "home" && tool("records.title", "trophy", () => app.go("records")),
    button(t(settings.muted ? "bar.unmute" : "bar.mute"), mute, {
      icon: settings.muted ? "mute" : "sound",
      look: "small",
      bare: true,
    }),
    tool("settings.title", "gear", () => app.go("settings")),
  );
}

export function barDialog(app) {
  const onclose = () => (showing = null);
  if (showing === "phones") return dialog({ title: t("phones.title"), onclose }, phonesPanel(app));
  if (showing !== "how_to") return null;
  const screens = app.page === "game" ? app.playing : app.games[app.picked];
  return dialog({ title: t("how_to"), onclose, look: "wide" }, screens.howTo?.(app));
}
