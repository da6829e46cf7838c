// After a correction, one tap says what really happened. The reports that this keeps are in the settings.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { button, confirmation, panel } from "../lib/widgets.js";

/** @import { Dashboard } from "../lib/page.js" */

let deleting = false;

/** It holds nothing up, and goes by itself when play moves on. @param {Dashboard} app */
export function whatHappened(app) {
  const about = app.state.reports.asking;
  if (!about) return null;
  /** @param {boolean | null} mistaken */
  const tell = (mistaken) => () => app.host("what_happened", { about, mistaken });
  const [mistaken, right] =
    about === "penalty"
      ? [t("reports.nothing_fell"), t("reports.let_off")]
      : [t("reports.screen_wrong"), t("reports.we_changed")];
  return h(
    "section.row.what-happened",
    { key: "what-happened", "aria-label": t("reports.what_happened") },
    h(
      ".row",
      h("strong", t("reports.what_happened")),
      button(mistaken, tell(true), { look: "small" }),
      button(right, tell(false), { look: "small" }),
    ),
    button(t("close"), tell(null), { icon: "close", bare: true, look: "small" }),
  );
}

/** @param {Dashboard} app */
export function reportsPanel(app) {
  const { count, folder } = app.state.reports;
  return panel(
    t("reports.title"),
    h("p", t("reports.hint")),
    h("p.hint", count ? [t("reports.count", { count }), " ", h("code", folder)] : t("reports.none")),
    count > 0 &&
      h(
        ".row",
        h("a.button.small", { href: "/reports.zip", download: "" }, icon("down"), t("reports.download")),
        button(t("reports.delete"), () => (deleting = true), { icon: "close", look: "small" }),
      ),
    deleting &&
      confirmation({
        title: t("reports.title"),
        text: t("reports.delete_text"),
        yes: t("reports.delete"),
        onyes: () => app.host("delete_reports"),
        onclose: () => (deleting = false),
      }),
  );
}
