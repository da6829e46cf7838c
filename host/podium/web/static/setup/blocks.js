// Teaching the blocks, and advising on those that weigh alike.

import { CHARACTERS, block, characterName } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, choice, notice } from "../lib/widgets.js";
import { ask, doubt, grams, instruction } from "./parts.js";

/**
 * @import { Dashboard, StepView } from "./step.js"
 * @import { BlocksPage } from "./protocol.js"
 */

/** @param {Dashboard} app @param {string} name */
function teach(app, name) {
  return ask(app, "teach_block", { block: name });
}

/** @param {Dashboard} app @param {BlocksPage} page */
function ballast(app, page) {
  const lines = page.ballast.map((item) => {
    const name = characterName(item.block);
    const label = t("su.blocks.reweigh");
    return h(
      "li.row",
      h("span.grow", t("su.blocks.add", { name, like: characterName(item.like), grams: item.add_g })),
      button(label, () => teach(app, item.block), { look: "small", "aria-label": `${label} (${name})` }),
    );
  });
  return notice(
    "info",
    h("p", t("su.blocks.alike", { count: page.questions })),
    page.by_weight_alone && h("p", t("su.blocks.or_tags", { count: page.saved_by_tags })),
    h("details.fold", h("summary", t("su.blocks.ballast")), h("ul.plain.su-ballast", lines), h("small", t("su.blocks.how"))),
  );
}

/** @param {StepView<BlocksPage>} view */
function order({ page, reads_tags: readsTags }) {
  const { target, last, standing } = page;
  const thanks = last ? `${t("su.blocks.got", { name: characterName(last) })} ` : "";
  if (target) return thanks + t(page.occupied.length ? "su.blocks.swap" : "su.blocks.do", { name: characterName(target) });
  if (standing) return t("su.blocks.standing", { name: characterName(standing) });
  if (readsTags && Object.values(page.blocks).some(({ tagged }) => !tagged)) return thanks + t("su.blocks.tags");
  return t("su.blocks.done");
}

/** @param {Dashboard} app @param {StepView<BlocksPage>} view */
export function blocks(app, view) {
  const { page } = view;
  const tiles = CHARACTERS.map((value) => {
    const known = page.blocks[value];
    const untagged = view.reads_tags && !known?.tagged ? ` · ${t("su.blocks.no_tag")}` : "";
    const hint = known ? grams(known.grams) + untagged : "?";
    return { value, label: characterName(value), hint, picture: block(value, { alt: "" }) };
  });
  const shown = page.target ?? page.standing;
  const names = { name: page.target && characterName(page.target), other: page.doubt?.other && characterName(page.doubt.other) };
  /** @param {string} name */
  const pick = (name) => teach(app, name);
  return [
    h(".su-wanted", shown && block(shown, { alt: "" }), instruction(order(view))),
    page.doubt && doubt(app, page.doubt, names),
    page.ballast.some((item) => item.block === (page.target ?? item.block)) && ballast(app, page),
    choice(t("su.blocks.pick"), tiles, page.target, pick, { look: "tiles su-blocks" }),
  ];
}
