// Starting and ending a rehearsal: simulated boards and blocks, as they come from the workbench.

import { PODIUMS, characterName, podiumName } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, choice, dialog, notice, toggle } from "../lib/widgets.js";

/**
 * @import { Dashboard } from "./step.js"
 * @import { BlocksPage } from "./protocol.js"
 * @import { AddBallast, Refit } from "../lib/protocol.js"
 */

/** @type {Refit["flaw"][]} */
const FLAWS = [null, "miscounted", "rubs", "slow"];
const FLAWED = "yellow";
const build = { readers: true, twins: false };
/** @type {Refit["flaw"]} */
let flaw = null;
let choosing = false;

/** @param {Dashboard} app */
function choices(app) {
  const onclose = () => (choosing = false);
  const start = async () => {
    onclose();
    await app.send({ to: "sim", do: "refit", podium: FLAWED, flaw });
    await app.send({ to: "sim", do: "unbox", ...build });
    await app.send({ to: "setup", do: "rehearse" });
  };
  /** @param {"readers" | "twins"} name */
  const option = (name) => toggle(t(`su.rehearse.${name}`), build[name], () => (build[name] = !build[name]), t(`su.rehearse.${name}_hint`));
  const flaws = FLAWS.map((value) => ({ value, label: t(`su.rehearse.flaw.${value ?? "none"}`) }));
  /** @param {Refit["flaw"]} value */
  const pick = (value) => (flaw = value);
  return dialog(
    { title: t("su.hands.unbox"), onclose },
    option("readers"),
    option("twins"),
    choice(t("su.rehearse.flawed", { podium: podiumName(FLAWED) }), flaws, flaw, pick),
    h(".row.centre", button(t("su.rehearse.start"), start, { look: "green" })),
  );
}

/** @param {Dashboard} app */
function endButton(app) {
  return button(t("su.hands.restore"), () => app.host("source", { simulated: true }), { look: "small" });
}

/** @param {Dashboard} app */
export function rehearsalButton(app) {
  if (app.state.sim?.rehearsing) return endButton(app);
  return [button(t("su.hands.unbox"), () => (choosing = true), { look: "small" }), choosing && choices(app)];
}

/** Outside the set-up: simulated podiums that are half set up cannot be played on. @param {Dashboard} app */
export function rehearsalNotice(app) {
  const goOn = button(t("su.rehearse.go_on"), () => app.go("setup"), { look: "small" });
  const { simulated, ready } = app.state.host;
  const halfDone = simulated && !ready && (app.state.sim?.rehearsing || Object.values(app.state.podiums).every(({ online }) => online));
  return halfDone && h(".notices", notice("info", h("span.grow", t("su.rehearse.half_done")), goOn, endButton(app)));
}

/** @param {Dashboard} app */
export function mendButtons(app) {
  const flaws = app.state.sim?.flaws ?? {};
  return /** @type {Refit["podium"][]} */ (PODIUMS).map((podium) => {
    const mend = () => app.send({ to: "sim", do: "refit", podium, flaw: null });
    return flaws[podium] && button(t(`su.hands.mend.${flaws[podium]}`, { podium: podiumName(podium) }), mend, { look: "small", icon: "wrench" });
  });
}

/** The hand that follows the advice on ballast. @param {Dashboard} app @param {BlocksPage} page */
export function ballastButton(app, page) {
  const advice = page.ballast.find(({ block }) => block === (page.target ?? block));
  if (!advice) return null;
  const block = /** @type {AddBallast["block"]} */ (advice.block);
  const add = () => {
    app.send({ to: "sim", do: "clear" });
    return app.send({ to: "sim", do: "ballast", block, grams: page.blocks[block].grams + advice.add_g });
  };
  return button(t("su.hands.ballast", { name: characterName(block), grams: advice.add_g }), add, { look: "small" });
}
