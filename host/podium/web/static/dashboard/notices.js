// One-line news from the host, until it is dismissed.

import { wording } from "../lib/app.js";
import { podiumName } from "../lib/cast.js";
import { h, redraw } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { noVoiceNotice } from "../lib/ringmaster.js";
import { button, notice } from "../lib/widgets.js";
import { candidateNotices } from "./pairing.js";
import { lapsedNotice } from "./phones.js";
import { portNotices } from "./ports.js";

// The others would only crowd the stage: they wait at home.
const SHOWN_IN_GAME = new Set(["cannot_save", "damaged_file", "folder_deleted", "unknown_tag", "other_games_tag"]);
const GOOD_NEWS = new Set(["resumed", "launcher_made", "no_audio", "unknown_tag", "other_games_tag"]);
// The referee's own matter most in a game. The set-up says the same things in its own places.
const FROM_THE_REFEREE = /^(advice_|asks_first_|charges_again)/;
const OVER_THE_GAME_MS = 20_000; // nobody at the table should have to close one: it then waits at home
const hadItsTime = new Map();

function belongs({ key, text }, page) {
  if (!FROM_THE_REFEREE.test(key)) return page !== "game" || SHOWN_IN_GAME.has(key);
  if (page !== "game") return page !== "setup";
  if (!hadItsTime.has(text)) {
    hadItsTime.set(text, false);
    setTimeout(() => {
      hadItsTime.set(text, true);
      redraw();
    }, OVER_THE_GAME_MS);
  }
  return !hadItsTime.get(text);
}

export function notices(app) {
  const shown = app.state.host.notices.filter((news) => belongs(news, app.page));
  return h(
    ".notices",
    lapsedNotice(app),
    app.page !== "settings" && candidateNotices(app), // which show them beside the QR code
    app.page === "home" && noVoiceNotice(app),
    shown.map((news) => line(app, news)),
    portNotices(app, app.page === "setup"),
  );
}

function line(app, news) {
  const dismiss = button(t("close"), () => app.host("dismiss", { key: news.key }), {
    icon: "close",
    bare: true,
    look: "small",
  });
  const { podium } = news.params;
  const text = wording("notice", podium ? { ...news, params: { ...news.params, podium: podiumName(podium) } } : news);
  return notice(GOOD_NEWS.has(news.key) || FROM_THE_REFEREE.test(news.key) ? "info" : "bad", h("span.grow", text), dismiss);
}
