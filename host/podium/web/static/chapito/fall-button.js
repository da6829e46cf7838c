// One press counts a fall that the referee missed, or heard and left to the players.

import { t } from "../lib/i18n.js";
import { button } from "../lib/widgets.js";

/** @import { App } from "./goals/types.js" */

/** @param {Pick<App, "send" | "state">} app */
export function fallButton(app) {
  const look = app.state.falls?.uncounted ? "gold" : "";
  return button(t("falls.count"), () => app.send({ to: "table", do: "fall" }), { icon: "fall", look });
}
