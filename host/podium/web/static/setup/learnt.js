// On the service page: what play has taught the referee of each scale and each block.

import { CHARACTERS, characterName } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { panel } from "../lib/widgets.js";
import { grams } from "./parts.js";

/** @import { LearntCellView, ServicePage } from "./protocol.js" */

/** @param {number} share */
function percent(share) {
  return share.toLocaleString(language(), { style: "percent", minimumFractionDigits: 1, signDisplay: "exceptZero" });
}

/** @param {LearntCellView | null} cell */
export function learntCell(cell) {
  if (!cell) return h("p.hint", t("su.learnt.nothing"));
  const words = { gain: percent(cell.gain - 1), creep: percent(cell.creep), error: grams(cell.error_g), count: cell.weighings };
  return h("p.hint", t("su.learnt.cell", words));
}

/** @param {ServicePage} page */
export function learntBlocks({ blocks }) {
  const names = CHARACTERS.filter((name) => name in blocks);
  /** @param {string} name */
  const item = (name) =>
    h("div", h("dt", characterName(name)), h("dd", grams(blocks[name].learnt_g)), h("dd.hint", t("su.learnt.taught", { grams: grams(blocks[name].taught_g) })));
  return names.length > 0 && panel(t("su.learnt.blocks"), h("dl.su-facts", names.map(item)));
}
