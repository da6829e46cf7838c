// Putting a stack right by hand: tap the place that is wrong, then tap who is really there.

import { CHARACTERS, PODIUMS, characterName, drum, podiumName, sensedBlock, tallest } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { capital, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { button, dialog } from "../lib/widgets.js";
import { local } from "./local.js";
import { pick } from "./questions.js";

/** A stack as the podiums believe it, in which every place can be tapped. */
export function fixableStack(app, podium) {
  const { stacks, question, unsure } = app.state.table;
  const blocks = stacks[podium];
  const doubtedIndex = question?.kind === "which" && question.podium === podium ? question.floor - 1 : null;
  const place = (key, index, label, picture) =>
    h(
      "button.piece",
      {
        type: "button",
        key,
        class: { doubted: index === doubtedIndex },
        "aria-label": label,
        onclick: () => (local(app).fixing = { podium, index }),
      },
      picture,
    );
  const where = (index) => ({ podium: podiumName(podium), floor: index + 1 });
  return [
    blocks.map((character, index) =>
      place(character, index, t("fix.block", { name: characterName(character), ...where(index) }), sensedBlock(character, unsure)),
    ),
    blocks.length < CHARACTERS.length &&
      place("+", blocks.length, t("fix.add", where(blocks.length)), h("span.add", icon("plus"))),
  ];
}

export function fixableTable(app) {
  return h(
    ".table-picture.fixable",
    { style: { "--floors": tallest(app.state.table.stacks) + 1 } },
    PODIUMS.map((podium) => h(".stack", drum(podium), fixableStack(app, podium))),
  );
}

export function fixDialog(app) {
  const here = local(app);
  const onclose = () => Object.assign(here, { dialog: null, fixing: null });
  if (here.fixing) return whoIsThere(app, here.fixing, onclose);
  return (
    here.dialog === "fix" &&
    dialog({ title: t("fix.stack"), onclose, look: "fixing" }, h("p", t("fix.tap")), fixableTable(app))
  );
}

function whoIsThere(app, place, onclose) {
  const { stacks } = app.state.table;
  const believed = stacks[place.podium][place.index];
  const set = (table) => () => {
    onclose();
    return app.send({ to: "table", do: "set", table });
  };
  const moveTo = (podium) =>
    h(
      "button.button",
      { type: "button", onclick: set(moved(stacks, place, podium)) },
      drum(podium),
      capital(podiumName(podium)),
    );
  return dialog(
    { key: "who", title: t("fix.who", { podium: podiumName(place.podium), floor: place.index + 1 }), onclose },
    h(
      ".picks",
      CHARACTERS.filter((name) => name !== believed).map((name) => pick(name, set(replaced(stacks, place, name)))),
    ),
    believed && [
      h("h3", t("fix.elsewhere", { name: characterName(believed) })),
      h(
        ".row.elsewhere",
        PODIUMS.filter((podium) => podium !== place.podium).map(moveTo),
        button(t("fix.nowhere"), set(replaced(stacks, place, null)), { icon: "close" }),
      ),
    ],
  );
}

/** `character` (or nobody) stands at the place. If it was believed elsewhere, the two change places. */
function replaced(stacks, { podium, index }, character) {
  const believed = stacks[podium][index];
  const swapped = Object.fromEntries(
    PODIUMS.map((name) => [name, stacks[name].map((each) => (each === character ? believed : each))]),
  );
  swapped[podium][index] = character;
  return Object.fromEntries(PODIUMS.map((name) => [name, swapped[name].filter(Boolean)]));
}

/** The block at the place, and all above it, are really on top of `target`. */
function moved(stacks, { podium, index }, target) {
  return {
    ...stacks,
    [podium]: stacks[podium].slice(0, index),
    [target]: [...stacks[target], ...stacks[podium].slice(index)],
  };
}
