// "Why?": the three weights around a penalty or a question, one sentence, and a report to save.

import { PODIUMS, podiumName } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { capital, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { button, dialog } from "../lib/widgets.js";

/** @import { Explanation } from "../lib/protocol.js" */

const WIDTH = 600;
const HEIGHT = 100;
const JUST_BEFORE_MS = 500;
const LEAST_RANGE_G = 20; // or the noise of a resting podium would look like a storm

/** @type {Explanation | null} */
let shown = null;

/** @param {"penalty" | "question"} about @param {number | null} id That of the fall, or of the question. */
export function whyButton(about, id) {
  const open = async () => (shown = await (await fetch(`/why/${about}.json?id=${id ?? ""}`)).json());
  return button(t("why.button"), open, { icon: "help", look: "small", key: "why" });
}

export function reportLink() {
  return h("a.button.small", { href: "/report.jsonl.gz", download: "", key: "report" }, icon("down"), t("why.save"));
}

export function whyDialog() {
  const why = shown;
  if (!why) return null;
  const felt = why.reason && PODIUMS.some((podium) => why.weights[podium]?.length);
  const params = { podium: why.podium && podiumName(why.podium), grams: why.grams };
  return dialog(
    { title: t("why.title"), onclose: () => (shown = null), look: "why" },
    why.reason && h("p.why-sentence", t(`why.${why.reason}`, params)),
    felt ? chart(why) : h("p", t("why.gone")),
    h(".why-report", h("p.hint", t("why.save_hint")), reportLink()),
  );
}

/** All three on one scale, so that a small shake looks small. @param {Explanation} why */
function chart({ weights, span_ms: [fromMs, toMs] }) {
  const extents = PODIUMS.map((podium) => weights[podium].map(([, grams]) => grams)).map((all) => ({
    low: Math.min(...all),
    high: Math.max(...all),
  }));
  const rangeG = 1.1 * Math.max(LEAST_RANGE_G, ...extents.map(({ low, high }) => high - low));
  /** @param {number} ms */
  const x = (ms) => ((ms - fromMs) / (toMs - fromMs)) * WIDTH;
  const rows = PODIUMS.map((podium, index) => {
    const points = weights[podium];
    const middleG = (extents[index].low + extents[index].high) / 2;
    const line = points.map(([ms, grams]) => `${x(ms)},${HEIGHT * (0.5 - (grams - middleG) / rangeG)}`);
    const ends = [points.filter(([ms]) => ms < -JUST_BEFORE_MS).at(-1) ?? points[0], points.at(-1)].map((point) => Math.round(point?.[1] ?? 0) || 0);
    return h(
      ".why-row",
      { key: podium, class: `is-${podium}` },
      h("p", h("strong", capital(podiumName(podium))), points.length > 0 && t("why.change", { from: ends[0], to: ends[1] })),
      h(
        "svg",
        { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": true },
        h("line", { x1: x(0), x2: x(0), y1: 0, y2: HEIGHT }),
        h("polyline", { points: line.join(" ") }),
      ),
    );
  });
  const before = t("why.before", { seconds: -fromMs / 1000 });
  const after = t("why.after", { seconds: toMs / 1000 });
  const axis = h(".why-axis", h("span", before), h("strong", t("why.moment")), h("span", after));
  return h(".why-chart", { role: "group", "aria-label": t("why.chart") }, rows, axis);
}
