// The order of podiums that pairs a new screen.

import { drum, podiumName } from "./cast.js";
import { h } from "./dom.js";
import { capital } from "./i18n.js";
import { icon } from "./icons.js";

/** @param {readonly string[]} order @param {number} [pressed] How many are done. */
export function podiumOrder(order, pressed) {
  /** @param {string} podium @param {number} index */
  const step = (podium, index) => {
    const done = index < (pressed ?? 0);
    const marks = { class: { done }, "aria-current": index === pressed ? "step" : null };
    return h("li", marks, drum(podium), h("span", capital(podiumName(podium))), done && icon("check"));
  };
  return h("ol.plain.podium-order", order.map(step));
}
