// The three podiums under their spotlights. Real podiums show what is sensed. Simulated ones show the blocks
// themselves, to be handled, and what is sensed stands in the wings.

import { PODIUMS, drum, podiumName, sensedBlock, tallest } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { capital, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { fixableStack } from "./fix.js";
import { sensorSwitch, showsSensors } from "./sensor-details.js";
import { ghost, mischief, sensedTable, simulatedPodium, tray } from "./simulator.js";

const LINK_ICONS = { ble: "bluetooth", mqtt: "wifi", usb: "cable", sim: "laptop" };
const FEWEST_FLOORS = 4;
const MOST_FLOORS = 9;

export function stage(app) {
  const { sim, table } = app.state;
  // The fewer the blocks, the larger they are drawn; there is always room for one more.
  const floors = Math.min(
    MOST_FLOORS,
    Math.max(FEWEST_FLOORS, (sim ? tallestWithHand(sim) : tallest(table.stacks)) + 1),
  );
  return h(
    ".stage",
    { class: { simulated: Boolean(sim) } },
    sim && tray(app),
    h(
      ".podiums",
      { style: { "--floors": floors } },
      PODIUMS.map((podium) => spot(app, podium)),
    ),
    sim && h(".wing.sensed", showsSensors(app) && sensedTable(app), mischief(app)),
    h("p.stage-foot", footnote(app), sensorSwitch()),
    sim && ghost(sim),
  );
}

function tallestWithHand({ stacks, hand, hand_from }) {
  return Math.max(tallest(stacks), hand_from ? stacks[hand_from].length + hand.length : 0);
}

function spot(app, podium) {
  const { sim, podiums } = app.state;
  const standing = sim ? simulatedPodium(app, podium) : [drum(podium), fixableStack(app, podium)];
  return h(
    ".spot",
    {
      class: `is-${podium}`,
      "data-podium": podium,
      "data-ring": podiums[podium].ring,
      role: "group",
      "aria-label": capital(podiumName(podium)),
    },
    h(".stack", standing),
    reading(podiums[podium], showsSensors(app)),
  );
}

function reading({ online, link, weight_g }, detailed) {
  if (!online) return h("p.reading.silent", icon("warning"), t("link.none"));
  if (!detailed) return h("p.reading");
  const name = t(`link.${link}`);
  return h(
    "p.reading",
    h("span", icon(LINK_ICONS[link]), " ", name),
    weight_g !== null && h("strong", t("link.grams", { grams: Math.round(weight_g) || 0 })),
  );
}

function footnote(app) {
  const { sim, table } = app.state;
  if (sim?.hand.length) return t("sim.hint_holding");
  if (table.in_hand.length)
    return [icon("hand"), t("stage.in_hand"), table.in_hand.map((character) => sensedBlock(character, table.unsure))];
  if (!table.sure && !app.view.halt && (!sim || showsSensors(app))) return [icon("help"), t("stage.unsure")];
  return t(sim ? "sim.hint" : "stage.fix_hint");
}
