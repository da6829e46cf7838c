// Several real cards match. Each caller has a row of their own, so that nobody's tap can score for another.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { button } from "../../lib/widgets.js";
import { card } from "../cards.js";
import { medal } from "../emblems.js";
import { claim } from "./send.js";

/** @import { PickView } from "../protocol.js" */
/** @import { App } from "../types.js" */

/** @param {App} app @param {PickView} pick */
export function pickRow(app, { seat, cards, contested }) {
  const player = seat === null ? null : app.view.players[seat];
  const title = player ? t(contested ? "call.is_it_yours" : "call.which", { name: player.name }) : t("call.matching");
  const withdraw = () => app.act({ do: "done", seat });
  return h(
    "section.pick-row",
    { key: `seat ${seat}`, "aria-label": title },
    h("h3", player && medal(player.emblem), h("span", cards.length ? title : t("verdict.no_match"))),
    h(
      ".matches",
      cards.map((face) => card(face, { captioned: true, onclick: () => claim(app, seat, face.id) })),
    ),
    player && button(t(contested ? "call.not_mine" : "call.none_of_these"), withdraw, { icon: "close", look: "small" }),
  );
}
