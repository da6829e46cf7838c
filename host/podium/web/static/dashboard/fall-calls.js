// What the referee does about a fall: the family's choice, and what that comes to now.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { choice, panel } from "../lib/widgets.js";

/** @import { Dashboard } from "../lib/page.js" */
/** @import { FallsPart } from "../lib/protocol.js" */

/** @type {FallsPart["choice"][]} */
const CHOICES = ["auto", "charge", "ask", "gasp"];

/** @param {FallsPart} falls */
export function fallPolicyText({ on_fall: onFall, because }) {
  return t(because ? `notice.asks_first_${because}` : `falls.now.${onFall}`);
}

/** @param {Dashboard} app */
export function fallsPanel(app) {
  const { falls } = app.state;
  const options = CHOICES.map((value) => ({ value, label: t(`falls.choice.${value}`) }));
  /** @param {FallsPart["choice"]} value */
  const choose = (value) => app.send({ to: "host", do: "settings", falls: value });
  return panel(
    t("falls.title"),
    choice(t("falls.when"), options, falls.choice, choose),
    h("p", { role: "status" }, fallPolicyText(falls)),
    falls.choice === "auto" && h("p.hint", t("falls.auto_hint")),
  );
}
