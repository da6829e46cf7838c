// One-line news from the host, until it is dismissed.

import { wording } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { noVoiceNotice } from "../lib/ringmaster.js";
import { button, notice } from "../lib/widgets.js";
import { candidateNotices } from "./pairing.js";
import { lapsedNotice } from "./phones.js";
import { portNotices } from "./ports.js";

// The others would only crowd the stage: they wait at home.
const SHOWN_IN_GAME = new Set(["cannot_save", "damaged_file", "folder_deleted", "unknown_tag", "other_games_tag"]);
const GOOD_NEWS = new Set(["resumed", "launcher_made", "no_audio", "unknown_tag", "other_games_tag"]);

export function notices(app) {
  const shown = app.state.host.notices.filter(({ key }) => app.page !== "game" || SHOWN_IN_GAME.has(key));
  return h(
    ".notices",
    lapsedNotice(app),
    candidateNotices(app),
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
  return notice(GOOD_NEWS.has(news.key) ? "info" : "bad", h("span.grow", wording("notice", news)), dismiss);
}
