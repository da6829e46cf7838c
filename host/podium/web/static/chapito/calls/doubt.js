// Which block is which, asked only while a verdict waits for it.

import { podiumName, tablePicture } from "../../lib/cast.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { button } from "../../lib/widgets.js";
import { pick, promptBox, questionPrompt } from "../questions.js";
import { yesOrNo } from "../yes-or-no.js";

/** @import { DoubtView } from "../protocol.js" */
/** @import { App } from "../types.js" */

/** The block that is asked about, to be marked in a picture. @param {DoubtView | null} doubt */
export function doubted(doubt) {
  if (!doubt) return [];
  const stacks = /** @type {Record<string, string[]>} */ (/** @type {unknown} */ (doubt.snapshot.table));
  return stacks[doubt.podium].slice(doubt.floor - 1, doubt.floor);
}

/**
 * What stands between a call and its verdict, if anything does.
 * @param {App} app
 * @param {boolean} pictured False where the table of the call is already in sight.
 */
export function doubtPrompt(app, pictured) {
  const { waiting, doubt } = app.view;
  const callWaits = waiting.some(({ why }) => why === "doubt");
  const giveUp = callWaits && button(t("ask.cannot_tell"), () => app.act({ do: "decide" }), { icon: "close", look: "small" });
  if (!doubt) {
    if (!callWaits) return null;
    return app.state.table.question ? questionPrompt(app) : promptBox({ key: "lost", title: t("pocket.checking") }, giveUp);
  }
  const { podium, floor, blocks, snapshot } = doubt;
  /** @param {string} block */
  const answer = (block) => () => app.act({ do: "decide", podium, floor, block });
  return promptBox(
    { key: `doubt ${podium} ${floor}`, title: t("ask.where", { podium: podiumName(podium), floor }), tone: "doubt" },
    pictured && h(".fitted", tablePicture(snapshot.table, doubted(doubt), snapshot.unsure)),
    h(
      ".picks",
      blocks.map((character) => pick(character, answer(character))),
      doubt.or_nobody && button(t("ask.nobody"), answer("nobody")),
    ),
    yesOrNo(app),
    giveUp,
  );
}
