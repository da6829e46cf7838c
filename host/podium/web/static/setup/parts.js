// What several steps draw or send.

import { PODIUMS, drum, emblem, podiumName } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { capital, language, t } from "../lib/i18n.js";
import { button, notice } from "../lib/widgets.js";

export function ask(app, order, fields) {
  return app.send({ to: "setup", do: order, ...fields });
}

export function open(app, step) {
  return ask(app, "open", { step });
}

/** The one thing to do now. A screen reader reads it out when it changes. */
export function instruction(...children) {
  return h("p.su-do", { "aria-live": "polite" }, children);
}

export function grams(value) {
  return `${value.toLocaleString(language(), { minimumFractionDigits: 1, maximumFractionDigits: 1 })}\u00a0g`;
}

/** The three podiums side by side with their live weights, and under each whatever `below(podium)` draws. */
export function podiumRow(view, below) {
  const weight = (podium) => {
    if (!view.online.includes(podium)) return t("su.offline");
    return view.grams[podium] == null ? "–" : grams(view.grams[podium]);
  };
  const item = (podium) =>
    h("li.su-podium", drum(podium), h("strong", capital(podiumName(podium))), h("span.su-weight", weight(podium)), below?.(podium));
  return h("ul.plain.su-podiums", PODIUMS.map(item));
}

export function lightButton(app, board, attributes) {
  return button(t("su.light"), () => ask(app, "identify", { board: board.id }), { icon: "star", ...attributes });
}

export function boardLabel(board) {
  return t("su.board", { id: board.id, link: t(`su.link.${board.link}`) });
}

/** One of the doctor's findings: the symptom, then its likely cause and cure. */
export function finding({ code, params, stops_play: stopsPlay }) {
  const words = { ...params, colour: params.colour && podiumName(params.colour) };
  return notice(stopsPlay ? "bad" : "info", h("strong", t(`su.fault.${code}`, words)), " ", t(`su.cure.${code}`));
}

export function podiumFindings({ podium, findings }) {
  return h(".column.su-findings", { key: podium }, h("h3", emblem(podium), " ", capital(podiumName(podium))), findings.map(finding));
}

export function doubt(app, { kind, can_insist: canInsist }, names) {
  const insist = canInsist && button(t(`su.insist.${kind}`, names), () => ask(app, "insist"), { look: "small" });
  return notice("bad", h(".row", h("span", t(`su.doubt.${kind}`, names)), insist));
}
