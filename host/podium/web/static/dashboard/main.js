// The shared screen: which page is showing, and what the host's messages set off.

import { App } from "../lib/app.js";
import { stayAwake } from "../lib/awake.js";
import { h, redraw } from "../lib/dom.js";
import { loadFolder, loadGames, showPage } from "../lib/frame.js";
import { t } from "../lib/i18n.js";
import { interlude, loading } from "../lib/parade.js";
import { followRingmaster } from "../lib/ringmaster.js";
import { breakOff, forgetWhatWeTold, speak, tellWhatWeCanSay } from "../lib/speech.js";
import { endingQuestion, playAgain, startGame } from "../start/starting.js";
import { bar, barDialog } from "./bar.js";
import { home } from "./home.js";
import { notices } from "./notices.js";
import { pauseDialog } from "./pause.js";
import { admitDialog } from "./phones.js";
import { records } from "./records.js";
import { settings } from "./settings.js";
import { hushSounds, playSound } from "./sounds.js";

const [games, setup] = await Promise.all([loadGames(), loadFolder("setup")]);
const PAGES = { home, settings, records, setup: setup.screen, game: (app) => app.playing.screen(app) };

class Dashboard extends App {
  games = games;
  picked = Object.keys(games)[0];

  /** The screens of the game under way, if there is one. */
  get playing() {
    return games[this.state.game?.name];
  }

  /** The page in the address; with none there, the game under way, or else home. */
  get page() {
    const asked = location.hash.slice(1);
    if (asked !== "game" && Object.hasOwn(PAGES, asked)) return asked;
    return this.playing ? "game" : "home";
  }

  go(page) {
    location.hash = page;
    redraw();
  }

  /** Ends the host. The page says goodbye, and comes back to life if the host does. */
  async stop() {
    await this.host("stop");
    this.stopped = true;
    this.toast(null);
  }

  start(setup, extras = {}) {
    return startGame(this, setup, extras);
  }

  playAgain() {
    return playAgain(this);
  }
}

let watchingSetup = false;
let gameId = null;

function followPage() {
  if (watchingSetup === (app.page === "setup")) return;
  watchingSetup = !watchingSetup;
  app.host("watch", { panel: watchingSetup ? "setup" : null });
}

function opened() {
  app.stopped = watchingSetup = false;
  forgetWhatWeTold();
  followPage();
}

function changed() {
  const { game, start_list } = app.state;
  if (game?.id !== gameId) {
    app.picked = game?.name ?? (Object.hasOwn(games, start_list.game) ? start_list.game : app.picked);
  }
  gameId = game?.id;
  followRingmaster(app);
  stayAwake(Boolean(game) && !game.over);
}

function effect(message) {
  if (message.effect === "sound") playSound(message, app.state);
  if (message.effect === "hush") hushSounds();
  if (message.effect === "speak") speak(message, app);
  if (message.effect === "break_off") breakOff();
  app.playing?.onEffect?.(message, app);
}

function keyPressed(event) {
  const busy = document.querySelector("dialog[open]") || event.target.closest("input, select, textarea");
  if (app.page !== "game" || busy || event.ctrlKey || event.metaKey || event.altKey) return;
  app.playing.onKey?.(event, app);
  redraw();
}

function draw() {
  tellWhatWeCanSay(app, Boolean(app.playing?.hasButtons?.(app)));
  if (app.stopped) return interlude(t("settings.stopped"));
  if (!app.state.host) return loading();
  if (!app.connected) app.playing?.hideSecrets?.(app);
  const page = h("main", { key: app.page, class: `on-${app.page}` }, notices(app), app.page !== "setup" && setup.rehearsalNotice(app), PAGES[app.page](app));
  return [bar(app), page, barDialog(app), pauseDialog(app), endingQuestion(), admitDialog(app)];
}

const app = new Dashboard({ opened, changed, effect, turnedAway: () => location.reload() });
document.addEventListener("keydown", keyPressed);
addEventListener("hashchange", () => {
  if (app.connected) followPage();
  scrollTo(0, 0);
  redraw();
});
showPage(app, draw);
app.connect();
