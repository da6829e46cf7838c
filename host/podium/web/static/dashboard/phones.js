// Inviting phones: the QR code, the short code, and who has come.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { button, confirmation, dialog, notice } from "../lib/widgets.js";
import { networkChoice } from "./networks.js";

let closing = false;

export function phonesPanel(app) {
  const { phones } = app.state;
  const setOpen = (open) => () => app.host("phones", { open });
  if (!phones.open) {
    return h(
      ".column.centre",
      h("p", t("phones.closed")),
      button(t("phones.open"), setOpen(true), { icon: "phone", look: "gold" }),
    );
  }
  return [
    invitation(phones),
    phones.players.length > 0 &&
      h(
        "ul.plain.column",
        phones.players.map((player) => guest(app, player)),
      ),
    h("p.hint", t("phones.trouble")),
    networkChoice(app),
    h(".row.centre", button(t("phones.close"), () => (closing = true), { look: "small", icon: "close" })),
    closing &&
      confirmation({
        title: t("phones.close"),
        text: t("phones.close_hint"),
        yes: t("phones.close_yes"),
        onyes: setOpen(false),
        onclose: () => (closing = false),
      }),
  ];
}

export function lapsedNotice(app) {
  const { lapsed: names } = app.state.phones;
  if (!names.length) return null;
  return notice(
    "info",
    h("span.grow", t("phones.lapsed", { names })),
    button(t("phones.invite_back"), () => app.host("phones", { open: true }), { icon: "phone", look: "small gold" }),
    button(t("phones.do_without"), () => app.host("phones", { open: false }), { look: "small" }),
  );
}

/** Anyone with the code can type a player's name, so somebody at the table has to agree. */
export function admitDialog(app) {
  const name = app.state.phones.players.find((player) => player.waiting)?.name;
  if (name === undefined) return null;
  const refuse = () => app.host("release", { name });
  return dialog(
    { key: `admit-${name}`, title: t("admit.title", { name }), onclose: refuse },
    h("p.centre", t("admit.text", { name })),
    h(
      ".row.centre",
      button(t("admit.yes"), () => app.host("admit", { name }), { icon: "check", look: "big green" }),
      button(t("admit.no"), refuse, { icon: "close", look: "big" }),
    ),
  );
}

export function invitation({ url, code }) {
  return h(
    ".invitation",
    h("img.qr", { src: `/qr.svg?c=${code}&u=${encodeURIComponent(url)}`, alt: t("phones.qr") }),
    h(
      ".column",
      h("strong", t("phones.scan")),
      h("span", t("phones.or_type"), " ", h("code", url.replace(/^http:\/\/|\/$/g, ""))),
      h("span", t("phones.code"), " ", h("strong.code", code)),
    ),
  );
}

function guest(app, { name, online }) {
  return h(
    "li.row",
    { key: name },
    icon("phone"),
    h("strong.grow", name),
    h("span.badge", icon(online ? "check" : "pause"), t(online ? "phones.online" : "phones.asleep")),
    button(t("phones.release"), () => app.host("release", { name }), { look: "small" }),
  );
}
