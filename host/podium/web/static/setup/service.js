// The service page: each board's weight as it happens, its tags, and what the doctor makes of it.

import { characterName, emblem, podiumName } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { capital, number, t } from "../lib/i18n.js";
import { button, notice } from "../lib/widgets.js";
import { learntBlocks, learntCell } from "./learnt.js";
import { ask, boardLabel, finding, grams, lightButton, open } from "./parts.js";

const PLOT = { width: 400, height: 100 };
const LEAST_SPAN_G = 4; // so that healthy noise looks small
const READERS = { pn5180: "PN5180", rc522: "MFRC522" };

function plot(board, spanMs) {
  const values = board.plot.map(([, value]) => value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const span = Math.max(LEAST_SPAN_G, (most - least) * 1.1);
  const top = (least + most + span) / 2;
  const point = ([ageMs, value]) => [PLOT.width * (1 - ageMs / spanMs), (PLOT.height * (top - value)) / span];
  const points = board.plot.map((sample) => point(sample).map((at) => at.toFixed(1))).join(" ");
  const label = t("su.service.plot", { seconds: spanMs / 1000, least, most });
  const frame = { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, preserveAspectRatio: "none", role: "img", "aria-label": label };
  return h(
    ".su-plot",
    h("svg", frame, h("polyline", { points })),
    board.calibrated && h("small.su-top", { "aria-hidden": true }, grams(top)),
    board.calibrated && h("small.su-bottom", { "aria-hidden": true }, grams(top - span)),
  );
}

function tag({ uid, percent, block, card }) {
  const name = block ? characterName(block) : card ? t("su.service.card", { card }) : t("su.service.unknown");
  return h("li", { key: uid }, h("strong", name), " ", h("code", uid), " ", t("su.service.share", { percent }));
}

function facts(board) {
  const rows = {
    rate: board.samples_per_s && t("su.service.per_second", { count: Math.round(board.samples_per_s) }),
    noise: board.calibrated && board.noise_g !== null && `${number(board.noise_g, 2)}\u00a0g`,
    reader: board.reader === "none" ? t("su.service.no_reader") : READERS[board.reader],
    firmware: board.firmware,
  };
  const row = ([name, value]) => h("div", h("dt", t(`su.service.${name}`)), h("dd", value || "–"));
  return h("dl.su-facts", Object.entries(rows).map(row));
}

function card(app, view, board) {
  const { colour } = board;
  const weight = view.grams[colour] != null && h("span.su-weight", grams(view.grams[colour]));
  const tare = () => ask(app, "tare", { board: board.id });
  const untested = [!board.pressed && "su.service.press", board.reader_untested && "su.service.show_tag"].filter(Boolean);
  const healthy = untested.length ? notice("info", untested.map((key) => t(key)).join(" ")) : notice("good", t("su.service.well"));
  return h(
    "section.panel.su-card",
    { key: board.id },
    h(".row", h("h2.grow", colour ? [emblem(colour), " ", capital(podiumName(colour))] : t("su.service.spare")), weight),
    h("small", boardLabel(board)),
    board.plot.length > 0 && plot(board, view.page.span_ms),
    facts(board),
    colour && learntCell(board.learnt),
    board.reader !== "none" && h("ul.plain.su-tags", board.tags.length ? board.tags.map(tag) : h("li.hint", t("su.service.no_tags"))),
    board.findings.length ? board.findings.map(finding) : healthy,
    board.ours && h(".row", lightButton(app, board, { look: "small" }), button(t("su.service.tare"), tare, { look: "small" })),
  );
}

export function service(app, view) {
  return [
    h(
      ".row",
      button(t("su.service.again"), () => open(app, "service"), { icon: "undo", look: "small" }),
      view.taught && button(t("su.trial.run"), () => open(app, "trial"), { icon: "play", look: "small" }),
      view.taught && view.reads_tags && button(t("su.service.reach"), () => open(app, "reach"), { icon: "stack", look: "small" }),
    ),
    view.page.missing.map(finding),
    h(".columns", view.page.boards.map((board) => card(app, view, board))),
    learntBlocks(view.page),
  ];
}
