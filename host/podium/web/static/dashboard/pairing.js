// Tablets and televisions that stand in for this screen: switching pairing on, the way in, and who is paired.

import { h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { podiumOrder } from "../lib/podium-order.js";
import { button, confirmation, notice, panel, toggle } from "../lib/widgets.js";

/** @import { App } from "../lib/page.js" */
/** @import { PairingPart, ScreenListing } from "../lib/protocol.js" */

/** @type {(() => unknown) | null} What would shut this very screen out, until that is confirmed. */
let shuttingOut = null;

/** @param {App} app */
export function pairingPanel(app) {
  const { pairing } = app.state;
  /** @param {boolean} on */
  const flip = (on) => carefully(!on && pairing.this !== null, () => app.host("pairing", { on }));
  const rows = pairing.screens.map((screen) => row(app, screen));
  return panel(
    t("pairing.title"),
    toggle(t("pairing.switch"), pairing.on, flip, t("pairing.switch_hint")),
    candidateNotices(app),
    pairing.on && wayIn(pairing),
    rows.length > 0 && h("ul.plain.column", rows),
    shuttingOut &&
      confirmation({
        title: t("pairing.shut_out"),
        text: t("pairing.shut_out_hint"),
        yes: t("pairing.shut_out_yes"),
        onyes: shuttingOut,
        onclose: () => (shuttingOut = null),
      }),
  );
}

/** No dialog: anybody on the network can ask, and that must not stop a game. @param {App} app */
export function candidateNotices(app) {
  return app.state.pairing.candidates.map(({ id: screen, name, order }) =>
    notice(
      "info",
      h(
        ".row.grow.candidate",
        h("span", t("pairing.asks", { name })),
        podiumOrder(order),
        button(t("pairing.yes"), () => app.host("accept_screen", { screen }), { icon: "check", look: "small green" }),
        button(t("pairing.no"), () => app.host("remove_screen", { screen }), { icon: "close", look: "small" }),
      ),
    ),
  );
}

/** @param {boolean} shutsUsOut @param {() => unknown} action */
function carefully(shutsUsOut, action) {
  if (!shutsUsOut) return action();
  shuttingOut = action;
  return null;
}

/** @param {PairingPart} pairing */
function wayIn({ url, named_url }) {
  if (!url) return notice("info", t("pairing.no_network"));
  /** @param {string} address */
  const typed = (address) => h("code", address.replace(/^http:\/\/|\/$/g, ""));
  return h(
    ".invitation",
    { style: { "--qr": "9rem" } },
    h("img.qr", { src: `/screen-qr.svg?u=${encodeURIComponent(url)}`, alt: t("pairing.qr") }),
    h(".column", h("span", t("pairing.open")), named_url && typed(named_url), typed(url)),
  );
}

/** @param {App} app @param {ScreenListing} screen */
function row(app, { id, name, paired_ms, online }) {
  const isThis = id === app.state.pairing.this;
  const date = new Date(paired_ms).toLocaleDateString(language(), { dateStyle: "medium" });
  const remove = () => carefully(isThis, () => app.host("remove_screen", { screen: id }));
  return h(
    "li.row",
    { key: id },
    icon("laptop"),
    h("span.grow", h("strong", name), " ", h("small", t("pairing.since", { date }))),
    online && h("span.badge", icon("check"), t(isThis ? "pairing.this" : "pairing.online")),
    button(t("pairing.remove"), remove, { look: "small", "aria-label": `${t("pairing.remove")}: ${name}` }),
  );
}
