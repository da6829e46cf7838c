// Names, then Start. The level is behind the door.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { choice } from "../../lib/widgets.js";
import { changeOptions, optionsOf, startFrame } from "../../start/form.js";
import { namesPanel, seated } from "../../start/names.js";
import { takeOverEarlierForms } from "../earlier-forms.js";
import { medal } from "../emblems.js";
import { fairness } from "../terms.js";

/** @import { Home, Offer, View } from "./types.js" */

const GAME = "together";
/** @type {View["level"][]} */
const LEVELS = ["gentle", "normal", "daring"];

/** @param {Home} app */
export function startForm(app) {
  takeOverEarlierForms(app);
  const { level } = optionsOf(app, GAME, { level: LEVELS[1] });
  const { budgets } = /** @type {Offer} */ (app.state.offers.together);
  const [fewest, most] = app.games[GAME].listing.players;
  const players = seated(app, { fewest, most });
  const emblems = fairness({ app, players }).map(({ emblem }) => emblem);
  const levels = LEVELS.map((value) => ({
    value,
    picture: h("span.together-budget", budgets[value]),
    label: t(`together.${value}`),
    hint: t(`together.${value}_hint`),
  }));
  /** @param {View["level"]} to */
  const pick = (to) => changeOptions(GAME, { level: to });
  return startFrame({
    front: namesPanel(app, { fewest, most }, (seat) => medal(emblems[seat])),
    door: {
      summary: [t(`together.${level}`), t("start.moves", { count: budgets[level] })],
      inside: () => [
        choice(t("together.level"), levels, level, pick, { look: "tiles" }),
        h("p.hint", t("together.in_short")),
      ],
    },
    onstart: () => app.start({ players: players.map(({ shown }) => shown), emblems, level }, { clear_table: true }),
  });
}
