// Cards with tags, which are called by holding them near a podium.

import { PODIUMS, emblem, podiumName } from "../../lib/cast.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { card } from "../cards.js";
import { local } from "../local.js";
import { allSeats, seatButtons } from "../players.js";
import { cardText } from "../words.js";
import { claim } from "./send.js";

/** @import { Card } from "../protocol.js" */
/** @import { App } from "../types.js" */

/** @param {App} app @param {Card} face */
export function whoseCard(app, face) {
  const names = seatButtons(app.view, allSeats(app.view), (/** @type {number} */ seat) => claim(app, seat, face.id));
  return [h("h3", t("photo.whose")), h(".whose", card(face), h(".callers", names))];
}

/** Simulated podiums have no cards to hold near them, so this holds one. @param {App} app */
export function tagWaver(app) {
  const { deck } = app.view;
  if (!deck || !app.state.sim || !app.state.host?.reads_tags) return null;
  const here = local(app);
  const chosen = here.tagged ?? deck[0].id;
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => (here.tagged = target.value);
  /** @param {string} name */
  const podiumButton = (name) => {
    const podium = /** @type {"red" | "yellow" | "blue"} */ (name);
    const onclick = () => app.send({ to: "sim", do: "show_card", podium, game: "chapito", card: chosen });
    const label = t("sim.show_card", { podium: podiumName(podium) });
    return h("button.button.bare", { type: "button", "aria-label": label, onclick }, emblem(podium));
  };
  const options = deck.map((face) => h("option", { value: face.id }, cardText(face)));
  return h(
    ".row.tag-waver",
    h("label.row", t("sim.tagged_card"), h("select", { value: chosen, onchange }, options)),
    PODIUMS.map(podiumButton),
  );
}
