// The rules in one minute.

import { emblem } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { notice } from "../lib/widgets.js";
import { BUTTONS } from "./buttons.js";
import { cardSide, pair } from "./figure.js";
import { rulesInSight } from "./start-form.js";

const SOME_CARDS = [["forehead", "arm"], ["chin", "knee"], ["foot", "leg"], ["hand", "cheek"], ["belly", "back"], ["hip", "thigh"], ["ear", "shoulder"], ["knee", "foot"]].map((faces) => ({ faces }));

export function howTo(app) {
  const { trios, target } = rulesInSight(app);
  const step = (name, picture, text = name) => h("li", picture, h("h3", t(`bp.how.${name}`)), h("p", t(`bp.how.${text}_text`, { target })));
  const control = ({ name, podium, shown }) => h("li", emblem(podium), " ", t(`bp.how.${name}`), " ", h("kbd", shown));
  return [
    h(
      "ol.plain.bp-how",
      step("listen", h(".bp-card", cardSide("forehead"), cardSide())),
      step("wedge", pair(SOME_CARDS.slice(0, 1)), trios ? "trios" : "wedge"),
      step("win", pair(SOME_CARDS.slice(0, target))),
    ),
    h("div", h("h3", t("bp.how.controls")), h("ul.plain.row", BUTTONS.map(control)), h("p.hint", t("bp.how.more"))),
    notice("info", t("bp.safety")),
    h("p.hint", t("bp.credit")),
  ];
}
