// A player's phone. Its token is kept in the browser, so a refresh or a sleep gets the seat back.

import { App } from "../lib/app.js";
import { stayAwake } from "../lib/awake.js";
import { h } from "../lib/dom.js";
import { languageChoice, loadGames, showPage } from "../lib/frame.js";
import { t } from "../lib/i18n.js";
import { loading, parade } from "../lib/parade.js";
import { recall, remember } from "../lib/remember.js";
import { button, confirmation, dialog, panel } from "../lib/widgets.js";
import { joinPage, startJoining } from "./join.js";

const games = await loadGames();
let token = recall("token");
let showing = null;

const playing = () => games[app.state.game?.name];

function setToken(value, unseated = false) {
  token = value;
  showing = null;
  remember("token", token);
  if (token) app.connect();
  else startJoining(unseated, setToken);
}

function bar() {
  const tool = (name, key, icon) => button(t(key), () => (showing = name), { icon, bare: true, look: "small" });
  return h(
    "header.bar",
    h("h1", app.state.you?.name ?? "Smart podium"),
    tool("how_to", "how_to", "help"),
    tool("menu", "phone.menu", "gear"),
  );
}

function menu() {
  const onclose = () => (showing = null);
  if (showing === "how_to") return dialog({ title: t("how_to"), onclose }, (playing() ?? Object.values(games)[0]).howTo?.(app));
  const onyes = () => app.host("leave");
  if (showing === "leaving") {
    return confirmation({ title: t("phone.leave"), text: t("phone.leave_hint"), yes: t("phone.leave_yes"), onyes, onclose });
  }
  if (showing !== "menu") return null;
  const inGame = app.state.game && !app.state.game.over;
  const leave = token && button(t("phone.leave"), inGame ? () => (showing = "leaving") : onyes, { icon: "close" });
  return dialog({ title: t("phone.menu"), onclose }, languageChoice(), leave);
}

function waiting() {
  const { you } = app.state;
  return h(
    ".page.centre.waiting",
    parade(),
    panel(null, h("h2", t("phone.welcome", you)), h("p", t(you.waiting ? "phone.ask" : you.listed ? "phone.soon" : "phone.left_out"))),
  );
}

function page() {
  if (!token) return joinPage();
  return app.state.you.seat !== null && playing()?.phone ? playing().phone(app) : waiting();
}

function draw() {
  if (token && !app.state.you) return loading();
  return [bar(), h("main", page()), menu()];
}

const app = new App({
  opened: (send) => send({ token }),
  changed: () => stayAwake(Boolean(app.state.game)),
  effect: (message) => playing()?.onEffect?.(message, app),
  turnedAway: () => setToken(null, true),
});
// After a sleep a socket can look open long after the host has given it up, so it is not trusted.
document.addEventListener("visibilitychange", () => {
  if (token && document.visibilityState === "visible") app.connect();
});
showPage(app, draw);
setToken(token);
